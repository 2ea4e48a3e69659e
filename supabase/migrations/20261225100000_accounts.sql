-- Who owns what: a membership, its root row, and the documents under it.

-- Not exposed by the API. Privileged functions live here, each behind a plain one in public.
create schema if not exists private;
revoke all on schema private from public, anon;
grant usage on schema private to authenticated;

-- The one policy that every table has. Some projects grant everything on a new table, so that is taken back first.
create procedure private.owner_only(target regclass, allowed text)
language plpgsql set search_path = '' as $$
begin
  execute format('alter table %s enable row level security', target);
  execute format('revoke all on %s from public, anon, authenticated', target);
  execute format('grant %s on %s to authenticated', case allowed when 'all' then 'select, insert, delete' else allowed end, target);
  execute format('create policy owner_only on %s for %s to authenticated using (owner_id = (select auth.uid()))', target, allowed);
end $$;
revoke all on procedure private.owner_only from public, anon, authenticated;

create table public.workspaces (
  id uuid primary key default gen_random_uuid(),
  name text not null check (char_length(name) between 1 and 60),
  owner_id uuid unique references auth.users on delete cascade check (owner_id = id),
  created_at timestamptz not null default now()
);
comment on table public.workspaces is 'A person''s own workspace, or a shared one.';
comment on column public.workspaces.owner_id is 'Set for a person''s own workspace, which has their id. Null for a shared one.';
call private.owner_only('public.workspaces', 'select');

create table public.workspace_members (
  owner_id uuid references auth.users on delete cascade,
  workspace_id uuid references public.workspaces on delete cascade,
  role text not null check (role in ('admin', 'member')),
  joined_at timestamptz not null default now(),
  primary key (owner_id, workspace_id)
);
create index on public.workspace_members (workspace_id);
comment on table public.workspace_members is 'Who is in which workspace. Deleting a row deletes what that person kept there.';
comment on column public.workspace_members.owner_id is 'The member.';
call private.owner_only('public.workspace_members', 'select');

create table public.health_memory (
  owner_id uuid,
  workspace_id uuid,
  revisions jsonb not null default '{}' check (jsonb_typeof(revisions) = 'object' and pg_column_size(revisions) < 2000),
  updated_at timestamptz not null default now(),
  primary key (owner_id, workspace_id),
  foreign key (owner_id, workspace_id) references public.workspace_members on delete cascade
);
comment on table public.health_memory is 'The root of all that one person keeps in one workspace. A commit locks the row of their own workspace.';
comment on column public.health_memory.revisions is 'A token for each feature, replaced by every commit to it. The API''s ETag is made of these.';
call private.owner_only('public.health_memory', 'select');
grant update (revisions, updated_at) on public.health_memory to authenticated;
create policy owner_updates on public.health_memory for update to authenticated using (owner_id = (select auth.uid()));

create table public.documents (
  owner_id uuid,
  workspace_id uuid,
  key text collate "C" check (char_length(key) between 1 and 300),
  version integer not null check (version > 0),
  revision text not null check (char_length(revision) between 1 and 64),
  updated_at timestamptz not null default now(),
  primary key (owner_id, workspace_id, key),
  foreign key (owner_id, workspace_id) references public.health_memory on delete cascade
);
comment on table public.documents is 'A group of rows that is loaded and revised as one, such as a memory or a conversation.';
comment on column public.documents.key is 'The key under which a signed-out browser keeps the same document.';
comment on column public.documents.version is 'The version of the document''s format.';
comment on column public.documents.revision is 'A random token, replaced by every commit to the document.';
call private.owner_only('public.documents', 'all');
grant update (version, revision, updated_at) on public.documents to authenticated;

-- A feature's table begins with `like private.document_row` and is then passed to private.document_table.
create type private.document_row as (owner_id uuid, workspace_id uuid, document text collate "C", position double precision);

create procedure private.document_table(target regclass)
language plpgsql set search_path = '' as $$
begin
  execute format(
    'alter table %s add primary key (owner_id, workspace_id, document, position),
       add foreign key (owner_id, workspace_id, document) references public.documents on delete cascade', target);
  execute format('comment on column %s.document is %L', target, 'The key of the document that this row is part of.');
  execute format('comment on column %s.position is %L', target, 'Orders the document''s rows. A row put between two others takes a fraction.');
  call private.owner_only(target, 'all');
end $$;
revoke all on procedure private.document_table from public, anon, authenticated;

create function private.add_member(person uuid, workspace uuid, given_role text) returns void
language sql set search_path = '' as $$
  insert into public.workspace_members (owner_id, workspace_id, role) values (person, workspace, given_role);
  insert into public.health_memory (owner_id, workspace_id) values (person, workspace);
$$;
revoke all on function private.add_member from public, anon, authenticated;

create function private.open_account() returns trigger
language plpgsql security definer set search_path = '' as $$
begin
  insert into public.workspaces (id, name, owner_id) values (new.id, 'Personal', new.id);
  perform private.add_member(new.id, new.id, 'admin');
  return new;
end $$;
revoke all on function private.open_account from public, anon, authenticated;
create trigger open_wolverine_account after insert on auth.users for each row execute function private.open_account();

-- For a project that has users already.
insert into public.workspaces (id, name, owner_id) select id, 'Personal', id from auth.users;
select private.add_member(id, id, 'admin') from auth.users;

-- A token outlives the deletion of its account, so having one is not enough.
create function private.caller() returns uuid
language plpgsql stable set search_path = '' as $$
declare
  me uuid := auth.uid();
begin
  if not exists (select from public.workspace_members where owner_id = me and workspace_id = me) then
    raise sqlstate 'PT401' using message = 'no_account';
  end if;
  return me;
end $$;
revoke all on function private.caller from public, anon;
grant execute on function private.caller to authenticated;
