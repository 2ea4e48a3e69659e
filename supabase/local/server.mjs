// Serves Supabase's auth and data APIs on loopback. Reads one line of settings, prints its address once the
// database is migrated, and ends when its standard input does, however its parent dies.
import { once } from "node:events";
import { appendFile, readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { serve } from "@hono/node-server";
import { App } from "@supabase/lite";
import { createPostgresConnection } from "@supabase/lite/postgres";

const LOOPBACK = /^http:\/\/(localhost|127\.0\.0\.1)(:\d+)?$/;
// The library sends none of these on its auth routes, so a browser could not sign in.
const CORS = {
  "access-control-allow-origin": "*",
  "access-control-allow-methods": "*",
  "access-control-allow-headers": "*, authorization",
  "access-control-expose-headers": "*",
};

const input = createInterface({ input: process.stdin }).on("close", () => process.exit(0));
const order = JSON.parse((await once(input, "line"))[0]);
// The library logs failed queries with their values, which are private.
for (const level of ["log", "info", "warn", "error", "debug"]) console[level] = () => {};

// By default, JSON arguments are encoded twice, and times come in a form that supabase-py cannot read.
const json = (oid) => ({
  to: oid,
  from: [oid],
  serialize: (value) => (typeof value === "string" ? value : JSON.stringify(value)),
  parse: JSON.parse,
});
const timestamptz = {
  to: 1184,
  from: [1184],
  serialize: (value) => (value instanceof Date ? value.toISOString() : value),
  parse: (text) => text.replace(" ", "T").replace(/\+00$/, "+00:00"),
};
const connection = createPostgresConnection({
  url: order.database_url,
  postgresOptions: { types: { json: json(114), jsonb: json(3802), timestamptz }, onnotice: () => {} },
});
// In any other state, the first request grants everything on every table to anon and authenticated.
connection.rlsState = "active";

async function migrate(sql) {
  await sql.file(join(order.project, "local", "roles.sql"));
  await sql`create schema if not exists supabase_migrations`;
  await sql`create table if not exists supabase_migrations.schema_migrations
            (version text primary key, statements text[], name text)`;
  const applied = (await sql`select version from supabase_migrations.schema_migrations`).map((row) => row.version);
  const folder = join(order.project, "migrations");
  for (const file of (await readdir(folder)).sort()) {
    const [, version, name] = file.match(/^(\d+)_(.*)\.sql$/) ?? [];
    if (!version || applied.includes(version)) continue;
    const statements = await readFile(join(folder, file), "utf8");
    await sql
      .begin(async (transaction) => {
        await transaction.unsafe(statements);
        await transaction`insert into supabase_migrations.schema_migrations (version, name) values (${version}, ${name})`;
      })
      .catch((error) => {
        process.stderr.write(`${file}: ${error.message}\n`);
        process.exit(1);
      });
  }
}

async function answer(request) {
  const { origin, pathname } = new URL(request.url);
  // Keeps other websites out, including those that point their own name at this computer.
  const local = LOOPBACK.test(origin) && LOOPBACK.test(request.headers.get("origin") ?? origin);
  if (!local) return new Response(null, { status: 403 });
  // The library's other routes show its settings and the database's layout to anyone.
  if (!/^\/(auth|rest)\/v1\//.test(pathname)) return new Response(null, { status: 404 });
  const reply = request.method === "OPTIONS" ? new Response(null, { status: 204 }) : await app.fetch(request);
  return new Response(reply.body, { status: reply.status, headers: { ...Object.fromEntries(reply.headers), ...CORS } });
}

async function listen(port) {
  const server = serve({ fetch: answer, hostname: "127.0.0.1", port, serverOptions: { keepAliveTimeout: 60_000 } });
  await once(server, "listening");
  return server;
}

const server = await listen(order.port).catch(() => listen(0));
const url = `http://127.0.0.1:${server.address().port}`;

const app = new App({
  connection,
  api: { external_url: url },
  auth: {
    enabled: true,
    jwt_secret: order.jwt_secret,
    publishable_key: order.publishable_key,
    site_url: order.site_url,
    minimum_password_length: 8,
    email: { enable_confirmations: order.confirm_by_mail },
  },
  options: {
    server: { admin: false, disableStudio: true },
    drivers: {
      email: {
        send: ({ to, subject, text }) =>
          appendFile(order.mail_file, `To: ${to}\nSubject: ${subject}\n\n${text}\n\n`, { mode: 0o600 }),
      },
    },
  },
});
await app.ensureSystemSchema();
await migrate(connection.driver);
await connection.clearSchemaCache();
process.stdout.write(`${url}\n`);
