import { parentPort, workerData } from 'node:worker_threads';
import { verifyReceipt, type ReceiptContext } from '@fairfeed/receipts';

const { bytes, context } = workerData as { bytes: Uint8Array; context: ReceiptContext };
parentPort?.postMessage(verifyReceipt(bytes, context));
