-- As much of a hosted project as the migrations meet, including its default of granting everything to everyone.
create schema auth;
create table auth.users (id uuid primary key, email text);
create table auth.refresh_tokens (user_id varchar(255));
create table auth.audit_log_entries (payload json);
create function auth.uid() returns uuid language sql stable set search_path = '' as $$
  select (nullif(current_setting('request.jwt.claims', true), '')::jsonb->>'sub')::uuid
$$;
grant usage on schema auth, public to anon, authenticated, service_role;
alter default privileges in schema public grant all on tables to anon, authenticated, service_role;
alter default privileges in schema public grant all on functions to anon, authenticated, service_role;
alter default privileges in schema public grant all on sequences to anon, authenticated, service_role;
