import { STATUS_CODES } from 'node:http';
import type { Duplex } from 'node:stream';
import { ApiError, invalidRequest } from '@fairfeed/contracts';
import { newRequestId } from './request-id';

function explain(code: string | undefined): ApiError {
  if (code === 'HPE_HEADER_OVERFLOW')
    return new ApiError('headers_too_large', 'The URL and the headers together are over 16 KB. Send less at a time.');
  if (code === 'ERR_HTTP_REQUEST_TIMEOUT')
    return new ApiError('request_timeout', 'The request did not arrive whole in time.');
  return invalidRequest({ parameter: 'request', message: 'It is not valid HTTP.' });
}

/** Gives the house error body to what Node refuses before there is a request to answer. */
export function refuseUnparsed({ code }: { code?: string }, socket: Duplex): void {
  if (code !== 'ECONNRESET' && socket.writable) {
    const refusal = explain(code);
    const body = JSON.stringify(refusal.toBody(newRequestId()));
    const head = [
      `HTTP/1.1 ${refusal.status} ${STATUS_CODES[refusal.status]}`,
      'content-type: application/json; charset=utf-8',
      `content-length: ${Buffer.byteLength(body)}`,
      'access-control-allow-origin: *',
      'connection: close',
    ];
    socket.write(`${head.join('\r\n')}\r\n\r\n${body}`);
  }
  socket.destroy();
}
