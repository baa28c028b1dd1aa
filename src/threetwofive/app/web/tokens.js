/** Goes with a question that makes a file, so that it makes only one even if it arrives twice. */
export const freshToken = () => crypto.getRandomValues(new Uint32Array(1))[0].toString(36);
