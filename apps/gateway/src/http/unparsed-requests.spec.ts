import { once } from 'node:events';
import { createServer } from 'node:http';
import { connect } from 'node:net';
import { text } from 'node:stream/consumers';
import { ErrorBody } from '@fairfeed/contracts';
import { refuseUnparsed } from './unparsed-requests';

const server = createServer().on('clientError', refuseUnparsed);

beforeAll(() => once(server.listen(0, '127.0.0.1'), 'listening'));
afterAll(() => void server.close());

test.each([
  ['headers_too_large', 431, `GET /?fields=${'a'.repeat(17_000)} HTTP/1.1\r\n\r\n`],
  ['invalid_request', 400, 'not a request\r\n\r\n'],
])('%s is a %i with the usual body', async (error, status, request) => {
  const socket = connect((server.address() as any).port, '127.0.0.1');
  socket.write(request);

  const [head, body] = (await text(socket)).split('\r\n\r\n');

  expect([Number(head.split(' ')[1]), ErrorBody.parse(JSON.parse(body)).error]).toEqual([status, error]);
});
