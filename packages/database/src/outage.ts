// Socket errors, Postgres's own classes 08 (connection) and 57 (shutdown, a missed deadline), and Prisma's codes for the same.
const OUTAGE_CODE = /^(ECONN(REFUSED|RESET)|EPIPE|ETIMEDOUT|EHOSTUNREACH|08...|57P..|57014|P100[128]|P1017|P2028)$/;
// The driver gives these no code, and Prisma passes some codes on only inside a message.
const OUTAGE_MESSAGE =
  /Connection terminated|Query read timeout|statement timeout|is not queryable|timeout exceeded when trying to connect|terminating connection|the database system is|Can't reach database server|Server has closed the connection/;

/** Whether a query failed because Postgres was away or too slow, so that the same query may work shortly. */
export function isDatabaseOutage(error: unknown): boolean {
  const { code, message } = Object(error) as { code?: unknown; message?: unknown };
  return OUTAGE_CODE.test(String(code)) || OUTAGE_MESSAGE.test(String(message));
}
