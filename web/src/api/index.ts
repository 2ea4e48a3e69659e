export { api, localApi, publicApi, stream, upload } from "./client";
export { ApiError, asApiError, wasAborted } from "./errors";
export { type Identity, identity, onReset, setIdentity } from "./identity";
export { type Query, useQuery } from "./query";
export { firstStatus, refreshStatus, status } from "./status";
export type { Options, Reply, Schemas } from "./types";
