// No source has a field for these, so they are read from the name.

/** A model that its maker may change or end at short notice. */
export const isPreview = (id: string): boolean => /(^|[-./:])(preview|exp|experimental|beta|alpha)(?![a-z])/i.test(id);

/** A model for speech, images, search or the like, for which a general one is no substitute. */
export const isSpecialised = (id: string): boolean =>
  /(^|-)(tts|transcribe|audio|realtime|live|sonic|image|search|research|computer|robotics|router|ocr|moderation|guard(ian)?|embed\w*)(-|$)/i.test(
    id,
  );
