/** Reads that stay current: a query on screen is read again whenever stored data changes, in any tab. */
import { type Signal, signal } from "@preact/signals";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { onChange } from "@/store/changes";
import { type AnyOptions, address, currentStore, send } from "./client";
import { type ApiError, asApiError, wasAborted } from "./errors";
import { reachable } from "./http";
import { onReset, session } from "./identity";
import type { Arguments, Options, Path, Reply } from "./types";

export interface Query<T> {
  /** While a changed search or filter loads, this is still the last result. */
  data: T | undefined;
  error: ApiError | undefined;
  loading: boolean;
  reload(): Promise<void>;
}

class SharedRead {
  readonly result: Signal<{ data?: unknown; error?: ApiError } | undefined> = signal();
  readers = 0;
  private latest: Promise<void> | undefined;

  constructor(private readonly fetch: () => Promise<unknown>) {}

  readonly reload = (): Promise<void> => {
    const attempt: Promise<void> = this.fetch()
      .then(
        (data) => ({ data }),
        // What was on screen stays, so that a failed refresh takes no open form with it.
        (error) => (wasAborted(error) ? undefined : { data: this.result.peek()?.data, error: asApiError(error) }),
      )
      .then((result) => {
        if (this.latest !== attempt) return this.latest;
        if (result) this.result.value = result;
      });
    this.latest = attempt;
    return attempt;
  };
}

// A read is dropped with its last reader, so nothing forgotten can linger in a cache.
const reads = new Map<string, SharedRead>();
const reloadAll = () => Promise.all([...reads.values()].map((read) => read.reload()));

onChange("data", reloadAll);
onReset(() => reads.clear());
reachable.subscribe((up) => {
  if (up) for (const read of reads.values()) if (read.result.peek()?.error) read.reload();
});

/** With `enabled: false` nothing is read. */
export function useQuery<P extends Path<"get">>(
  path: P,
  ...[given]: Arguments<Options<"get", P> & { enabled?: boolean }>
): Query<Reply<"get", P>> {
  const options: AnyOptions & { enabled?: boolean } = (given as AnyOptions) ?? {};
  const key = options.enabled === false ? undefined : `${session.value} ${address(path, options)}`;
  const read = useMemo(() => {
    if (!key) return undefined;
    const shared = reads.get(key) ?? new SharedRead(() => send(currentStore, "get", path, options));
    reads.set(key, shared);
    return shared;
  }, [key]);

  useLayoutEffect(() => {
    if (!read || !key) return;
    reads.set(key, read);
    if (read.readers++ === 0) read.reload();
    return () => {
      if (--read.readers === 0 && reads.get(key) === read) reads.delete(key);
    };
  }, [read, key]);

  const result = read?.result.value;
  const last = useRef<{ session: number; data: unknown } | undefined>(undefined);
  if (result || !read || last.current?.session !== session.value) {
    last.current = { session: session.value, data: result?.data };
  }
  return {
    data: last.current.data as Reply<"get", P> | undefined,
    error: result?.error,
    loading: Boolean(read) && !result,
    reload: async () => read?.reload(),
  };
}
