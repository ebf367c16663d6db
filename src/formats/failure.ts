/** Why a parser refused its input, in the words of the Go parser that the server uses. */
export interface Failure {
  readonly error: string;
}

export function isFailure(result: unknown): result is Failure {
  return typeof result === "object" && result !== null && "error" in result;
}
