import { databaseRoles } from '@fairfeed/database/migrate';
import { Command } from 'commander';
import { natsUsers } from '../stack/nats-permissions';
import { newKey } from '../stack/secrets';

function postgresRoles(): string {
  return [
    '-- Run this once as an administrator, and keep each password in its Secret. The migrations grant the tables.',
    ...['fairfeed_owner', ...Object.values(databaseRoles)].map(
      (role) => `CREATE ROLE ${role} LOGIN PASSWORD '${newKey()}';`,
    ),
    // A managed server's administrator is no superuser, and may give a database only to a role that it belongs to.
    'GRANT fairfeed_owner TO CURRENT_USER;',
    // A pooler keeps no setting of a client's, so there these are the deadlines.
    ...[databaseRoles.engine, databaseRoles.ledger].map((role) => `ALTER ROLE ${role} SET statement_timeout = '15s';`),
    'CREATE DATABASE fairfeed OWNER fairfeed_owner;',
    'REVOKE ALL ON DATABASE fairfeed FROM PUBLIC;',
    `GRANT CONNECT ON DATABASE fairfeed TO ${Object.values(databaseRoles).join(', ')};`,
    `GRANT TEMPORARY ON DATABASE fairfeed TO ${databaseRoles.ingestion};`,
  ].join('\n');
}

export const accessCommand = new Command('access').description('print the roles or users that your own servers need');

accessCommand
  .command('postgres')
  .description('SQL that makes the database and its roles, with new passwords')
  .action(() => console.log(postgresRoles()));

accessCommand
  .command('nats')
  .description("the authorization block of nats-server's configuration")
  .option('--password-variables', 'name a variable for each password, such as $GATEWAY_PASSWORD, in place of a new one')
  .action(({ passwordVariables }: { passwordVariables?: boolean }) => {
    const users = natsUsers((user) =>
      passwordVariables ? `$${user.toUpperCase().replace('-', '_')}_PASSWORD` : newKey(),
    );
    // nats-server expands a variable only outside quotes.
    console.log(`authorization: ${JSON.stringify({ users }, null, 2).replace(/"(\$\w+)"/g, '$1')}`);
  });
