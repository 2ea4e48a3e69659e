create table public.model_calls (
  owner_id uuid primary key references auth.users on delete cascade,
  day date not null,
  calls integer not null check (calls > 0)
);
comment on table public.model_calls is 'How many model calls a person made on their latest day of use (UTC). They can read it and raise it, never lower it.';
call private.owner_only('public.model_calls', 'select');

-- The server passes the limit. A person who calls this with a higher one only uses up their own allowance.
create function private.spend_model_call(most integer) returns boolean
language plpgsql security definer set search_path = '' as $$
declare
  me uuid := private.caller();
begin
  insert into public.model_calls as used (owner_id, day, calls)
  select me, (now() at time zone 'UTC')::date, 1 where most > 0
  on conflict (owner_id) do update
  set day = greatest(used.day, excluded.day), calls = case when used.day < excluded.day then 1 else used.calls + 1 end
  where used.day < excluded.day or used.calls < most;
  return found;
end $$;

create function public.spend_model_call(most integer) returns boolean
language sql set search_path = '' as 'select private.spend_model_call(most)';
comment on function public.spend_model_call is 'Counts one model call, or returns false if today''s count has reached `most`.';

create function private.delete_account() returns void
language plpgsql security definer set search_path = '' as $$
declare
  me uuid := private.caller();
begin
  -- No foreign key leads from these two to the user. A project that withholds them must not block the rest.
  begin
    delete from auth.refresh_tokens where user_id::text = me::text;
    delete from auth.audit_log_entries where payload->>'actor_id' = me::text;
  exception when insufficient_privilege then null;
  end;
  delete from auth.users where id = me;
end $$;

create function public.delete_account() returns void
language sql set search_path = '' as 'select private.delete_account()';
comment on function public.delete_account is 'Deletes the caller''s user, and with it every row of theirs.';

revoke all on function private.spend_model_call, public.spend_model_call, private.delete_account, public.delete_account from public, anon;
grant execute on function private.spend_model_call, public.spend_model_call, private.delete_account, public.delete_account to authenticated;

create function public.model_calls_today() returns integer
language plpgsql stable set search_path = '' as $$
declare
  me uuid := private.caller();
begin
  return coalesce((select calls from public.model_calls where owner_id = me and day = (now() at time zone 'UTC')::date), 0);
end $$;
comment on function public.model_calls_today is 'How many model calls the caller has made since midnight UTC.';
revoke all on function public.model_calls_today from public, anon;
grant execute on function public.model_calls_today to authenticated;
