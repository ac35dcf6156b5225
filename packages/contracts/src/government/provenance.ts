import { filled } from '../core/provenance';

// The specification spells the time in two ways, so both are sent.
export const provenance = {
  captured_at: filled.capturedAt,
  capturedAt: filled.capturedAt,
  source: filled.source,
  license: filled.license,
  attribution: filled.attribution,
};
