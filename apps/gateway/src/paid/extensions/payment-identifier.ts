// x402's specs/extensions/payment_identifier.md
import { z } from 'zod';

export const PAYMENT_IDENTIFIER = { info: { required: false }, schema: { type: 'object' } };

/** The part of a payment that carries the id, which serves as its `Idempotency-Key`. */
export const IdentifiedPayment = z.object({
  extensions: z
    .object({
      'payment-identifier': z
        .object({
          info: z.object({
            id: z
              .string()
              .regex(/^[\w-]{16,128}$/)
              .nullish(),
          }),
        })
        .nullish(),
    })
    .nullish(),
});
