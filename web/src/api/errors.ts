/** Any failure that a person may be shown. `message` is a sentence that says what to do next. */
export class ApiError extends Error {
  constructor(
    readonly code: string,
    message: string,
    readonly status = 0,
    readonly details: Record<string, unknown> = {},
  ) {
    super(message);
  }

  detail(name: string): string | undefined {
    const value = this.details[name];
    return typeof value === "string" ? value : undefined;
  }
}

// A gateway in front of the server answers in shapes of its own.
const GATEWAY: Record<number, string> = {
  413: "That is more than the server accepts at once. Nothing was saved.",
  429: "The server is getting too many requests. Wait a moment and try again.",
  504: "The server took too long to answer. Try again.",
};

export function errorFrom(status: number, body: unknown): ApiError {
  const error = (body as { error?: Record<string, unknown> } | null)?.error;
  if (typeof error?.code === "string" && typeof error.message === "string") {
    return new ApiError(error.code, error.message, status, error);
  }
  return new ApiError("gateway", GATEWAY[status] ?? "The server is not answering properly. Try again shortly.", status);
}

export const unreachable = () => new ApiError("unreachable", "The server cannot be reached. Nothing was lost.");

/** True for a request that was stopped on purpose, which needs no message. */
export const wasAborted = (error: unknown) => error instanceof DOMException && error.name === "AbortError";

export function asApiError(error: unknown): ApiError {
  if (error instanceof ApiError) return error;
  return new ApiError("page_error", error instanceof Error ? error.message : "Something went wrong. Try again.");
}
