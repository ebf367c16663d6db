import { messageOf } from "../core/index.js";

const CUT = ["ECONNRESET", "EPIPE", "ECONNABORTED"];
const OUT_OF_REACH = ["ECONNREFUSED", "ETIMEDOUT", "EHOSTUNREACH", "ENETUNREACH", "ENETDOWN", "ENOTFOUND", "EAI_AGAIN"];

/** The server could not be reached, or its reply did not arrive whole. */
export class NoAnswerError extends Error {
  override readonly name = "NoAnswerError";
  /** Node's own, such as `ECONNREFUSED`. */
  readonly code: string;

  constructor(server: string, cause: unknown) {
    const code = (cause as NodeJS.ErrnoException).code ?? "";
    super(`no answer from ${server}: ${messageOf(cause) || code}`, { cause });
    this.code = code;
  }

  get wasCut(): boolean {
    return CUT.includes(this.code);
  }

  /** False where waiting does not help, as with a certificate that is not trusted. */
  get isOutage(): boolean {
    return this.wasCut || OUT_OF_REACH.includes(this.code);
  }
}
