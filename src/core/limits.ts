/** The most JSON that the server takes in one request, in bytes. */
export const MAX_REQUEST_BYTES = 3 * 1024 * 1024;
