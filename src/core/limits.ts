/** The most JSON that the server takes in one request, in bytes. */
export const MAX_REQUEST_BYTES = 3 * 1024 * 1024;

/** The most that the keys and values of an object's annotations may take together, in bytes. */
export const MAX_ANNOTATIONS_BYTES = 256 * 1024;
