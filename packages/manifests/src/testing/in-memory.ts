import { readRepository, type Repository } from '../repository/read-repository';

export function repositoryOf(files: Record<string, string>): Repository {
  return readRepository({ list: () => Object.keys(files), read: (path) => files[path] ?? null });
}
