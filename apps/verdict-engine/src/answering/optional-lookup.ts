import { ApiError } from '@fairfeed/contracts';

/** For a look-up that only adds to an answer: when it cannot be made, the answer goes on without it. */
export async function unlessUnavailable<Result>(lookUp: Promise<Result>): Promise<Result | undefined> {
  try {
    return await lookUp;
  } catch (error) {
    if (error instanceof ApiError && error.status >= 500) return undefined;
    throw error;
  }
}
