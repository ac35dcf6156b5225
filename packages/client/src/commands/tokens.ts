import { createChildToken } from '@fairfeed/contracts/payments';
import { Command } from 'commander';
import type { Fairfeed } from '../client';
import { requestFor } from '../session';

export function tokensCommand(client: () => Fairfeed, print: (value: unknown) => void): Command {
  const tokens = new Command('tokens').description(
    "give each agent a child token, with a budget of this account's credits",
  );
  tokens
    .command('create <label>')
    .description('make one, and print it')
    .requiredOption('--budget <credits>', 'the most that it may ever spend')
    .option('--expires <time>', 'a day, or a time with its zone')
    .option('--routes <paths...>', 'the only routes that it may call; a final * stands for all that start so')
    .action(async (label: string, options: { budget: string; expires?: string; routes?: string[] }) => {
      const routes = options.routes?.flatMap((typed) => typed.split(','));
      const body = { label, budget: options.budget, expires_at: options.expires, routes };
      print(await client().request(requestFor(createChildToken, { body })));
    });
  tokens
    .command('list', { isDefault: true })
    .description('show each, and what it has spent')
    .action(async () => print(await client().api.listChildTokens()));
  tokens
    .command('end <id>')
    .description('end one')
    .action(async (id: string) => print(await client().api.endChildToken({ id })));
  return tokens;
}
