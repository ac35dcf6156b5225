import { repositoryOf } from '../testing/in-memory';

test('includes are followed once each, from their own folder, and never out of the repository', () => {
  const { files } = repositoryOf({
    'app/requirements.txt': '-r ../deps/base.in\n-c pins.txt\n-r ../../outside.txt\nflask\nnumpy',
    'deps/base.in': 'a==1\n-r ../app/requirements.txt',
    'app/pins.txt': 'Flask==3.0.0\nother<2',
  });
  expect(
    files.map(({ path, packages, unchecked }) => [
      path,
      packages.map(({ name }) => name),
      unchecked.map(({ entry }) => entry),
    ]),
  ).toEqual([
    ['app/requirements.txt', [], ['-r ../../outside.txt', 'numpy']],
    ['deps/base.in', ['a'], []],
    ['app/pins.txt', ['flask'], []],
  ]);
});

test("a lockfile of another ecosystem is counted, and another tool's YAML or JSON is passed over", () => {
  const { files, unreadable } = repositoryOf({
    'Cargo.lock': '[[package]]\nname = "a"\nsource = "registry+x"\n[[package]]\nname = "b"\nsource = "registry+x"\n',
    'environment.yml': 'stage: prod',
    'tsconfig.json': '{ broken',
    'empty/requirements.txt': '',
  });
  expect(unreadable).toEqual([]);
  expect(files.map(({ unchecked }) => unchecked.map(({ entry }) => entry))).toEqual([['2 packages (cargo)'], []]);
});

test('osv-scanner.toml counts for its own folder alone, and an override of licences ignores nothing', () => {
  const { files } = repositoryOf({
    'requirements.txt': 'a==1',
    'sub/requirements.txt': 'a==1',
    'osv-scanner.toml':
      '[[IgnoredVulns]]\nid = "X-1"\nignoreUntil = 2027-01-19\n[[PackageOverrides]]\nname = "a"\nlicense.ignore = true',
  });
  expect(files.map(({ ignore }) => ignore)).toEqual([
    [{ id: 'X-1', until: '2027-01-19T00:00:00.000Z', from: 'osv-scanner.toml' }],
    [],
  ]);
});

test('a misspelt key in an ignore is an error, and not a wider ignore', () => {
  const { unreadable } = repositoryOf({ 'fairfeed.toml': '[[ignore]]\npackage = "a"\nverson = "1"' });
  expect(unreadable).toEqual([{ file: 'fairfeed.toml', message: 'ignore[0]: Unrecognized key: "verson".' }]);
});
