/** The engine could not get the memory that a call needs. Later calls are unharmed. */
export class OutOfMemoryError extends Error {
  override name = "OutOfMemoryError";
}

/**
 * An error that a worker sent, with its class again.
 * @internal
 */
export function revive({ name, message }: { name: string; message: string }): Error {
  const classes: Record<string, new (message: string) => Error> = {
    RangeError,
    SyntaxError,
    OutOfMemoryError,
  };
  return new (classes[name] ?? Error)(message);
}
