/** Derives each route's arguments and reply from the generated description. */
import type { components, paths } from "./schema";

export type Schemas = components["schemas"];
export type Method = "get" | "post" | "put" | "patch" | "delete";

type Routes = { [P in keyof paths as P extends `/api/v1${infer Rest}` ? Rest : never]: paths[P] };
export type Path<M extends Method> = {
  [P in keyof Routes]: Routes[P] extends Record<M, object> ? P : never;
}[keyof Routes];
type Operation<M extends Method, P extends Path<M>> = Routes[P] extends Record<M, infer O> ? O : never;

type Json<R> = R extends { content: { "application/json": infer Body } } ? Body : null;
type Loose<T> = { [K in keyof T]: T[K] | (undefined extends T[K] ? undefined : never) };
type PathPart<O> = O extends { parameters: { path: infer Given } } ? { params: Given } : { params?: never };
type QueryPart<O> = O extends { parameters: { query?: infer Given } } ? { query?: Loose<Given> } : never;
type BodyPart<O> = O extends { requestBody: infer Given }
  ? { body: Json<Given> }
  : O extends { requestBody?: infer Given }
    ? { body?: Json<NonNullable<Given>> }
    : never;

export type Options<M extends Method, P extends Path<M>> = PathPart<Operation<M, P>> &
  QueryPart<Operation<M, P>> &
  BodyPart<Operation<M, P>> & {
    signal?: AbortSignal;
    /** The open chat is cleared, in every tab, at the moment that the call takes effect. */
    clearsChat?: boolean;
  };

/** The options may be left out when none of them is required. */
export type Arguments<O> = Record<never, never> extends O ? [options?: O] : [options: O];

export type Reply<M extends Method, P extends Path<M>> =
  Operation<M, P> extends { responses: infer R } ? Json<R[Extract<keyof R, 200 | 201 | 202 | 204>]> : never;

export interface Call {
  method: string;
  path: string;
  body?: unknown;
}

export interface Delivery {
  signal: AbortSignal;
  /** The same for every call that needs the same kinds of document. */
  route: string;
  clearsChat?: boolean;
  /** Asks for a stream, and gets each piece of its text. */
  onDelta?: (text: string) => void;
}

/** How a call travels. It gives the reply's body, or throws an `ApiError`. */
export type Transport = (call: Call, delivery: Delivery) => Promise<unknown>;
