import { useRef, useState } from "preact/hooks";
import { type ApiError, asApiError, wasAborted } from "@/api/errors";

export interface Action<A extends unknown[]> {
  /** Never throws. Resolves to whether the work finished. A call while busy is ignored. */
  run(...args: A): Promise<boolean>;
  busy: boolean;
  error: ApiError | undefined;
}

/** Tracks a piece of work that the person started, for `busy` on a button and an `ErrorNote`. */
export function useAction<A extends unknown[]>(work: (...args: A) => unknown): Action<A> {
  const [state, setState] = useState<{ busy: boolean; error?: ApiError }>({ busy: false });
  const running = useRef(false);

  async function run(...args: A): Promise<boolean> {
    if (running.current) return false;
    running.current = true;
    setState({ busy: true });
    try {
      await work(...args);
      setState({ busy: false });
      return true;
    } catch (error) {
      setState({ busy: false, error: wasAborted(error) ? undefined : asApiError(error) });
      return false;
    } finally {
      running.current = false;
    }
  }

  return { run, busy: state.busy, error: state.error };
}
