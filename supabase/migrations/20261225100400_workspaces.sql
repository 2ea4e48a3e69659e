-- Shared workspaces. No policy lets one person read another's rows, so all that crosses between people is in this file.

create table public.workspace_invites (
  id uuid primary key default gen_random_uuid(),
  owner_id uuid not null,
  workspace_id uuid not null,
  code_hash bytea not null unique check (octet_length(code_hash) = 32),
  expires_at timestamptz not null,
  foreign key (owner_id, workspace_id) references public.workspace_members on delete cascade
);
create index on public.workspace_invites (owner_id, workspace_id);
comment on table public.workspace_invites is 'Open invitations, each good for one person. They end when the admin who made them leaves.';
comment on column public.workspace_invites.owner_id is 'The admin who made the invitation.';
comment on column public.workspace_invites.code_hash is 'SHA-256 of the code. The code itself is stored nowhere.';
call private.owner_only('public.workspace_invites', 'select');
grant delete on public.workspace_invites to authenticated;
create policy owner_withdraws on public.workspace_invites for delete to authenticated using (owner_id = (select auth.uid()));

create table public.fact_inspections (
  id uuid primary key default gen_random_uuid(),
  owner_id uuid not null references auth.users on delete cascade,
  admin_id uuid references auth.users on delete set null,
  workspace_name text not null,
  fact_count integer not null check (fact_count >= 0),
  at timestamptz not null default clock_timestamp()
);
create index on public.fact_inspections (owner_id, at);
create index on public.fact_inspections (admin_id);
comment on table public.fact_inspections is 'Each time that an admin read a member''s facts. It outlasts the membership, and neither of them can change it.';
comment on column public.fact_inspections.owner_id is 'The member whose facts were read.';
comment on column public.fact_inspections.admin_id is 'Null once the admin''s account is deleted.';
call private.owner_only('public.fact_inspections', 'select');

create function private.drop_empty_workspace() returns trigger
language plpgsql security definer set search_path = '' as $$
begin
  -- The lock makes the second of two people leaving at once see that the first has gone.
  perform from public.workspaces where id = old.workspace_id for update;
  delete from public.workspaces w
  where w.id = old.workspace_id and not exists (select from public.workspace_members where workspace_id = w.id);
  return null;
end $$;
create trigger drop_empty_workspace after delete on public.workspace_members
for each row execute function private.drop_empty_workspace();

-- The next four have no privilege of their own, and only the functions below may call them.
create function private.require_admin(workspace uuid) returns uuid
language plpgsql stable set search_path = '' as $$
declare
  me uuid := private.caller();
begin
  if workspace = me or not exists (
    select from public.workspace_members where owner_id = me and workspace_id = workspace and role = 'admin'
  ) then
    raise sqlstate 'PT403' using message = 'not_an_admin';
  end if;
  return me;
end $$;

create function private.require_room(me uuid) returns void
language plpgsql set search_path = '' as $$
begin
  perform from public.health_memory where owner_id = me and workspace_id = me for no key update;
  if (select count(*) from public.workspace_members where owner_id = me and workspace_id <> me) >= 20 then
    raise sqlstate 'PT409' using message = 'too_many_workspaces';
  end if;
end $$;

create function private.open_invite(code text) returns public.workspace_invites
language plpgsql set search_path = '' as $$
declare
  invite public.workspace_invites;
begin
  select * into invite from public.workspace_invites
  where code_hash = sha256(convert_to(code, 'UTF8')) and expires_at > now() for update;
  if not found then
    raise sqlstate 'PT404' using message = 'unknown_invite';
  end if;
  return invite;
end $$;

-- An admin sees every member. Anyone else sees the admins and themselves.
create function private.workspace_as_seen(me uuid, workspace uuid) returns jsonb
language sql stable set search_path = '' as $$
  select jsonb_build_object(
    'id', w.id, 'name', w.name, 'personal', w.owner_id is not null, 'role', mine.role,
    'member_count', (select count(*) from public.workspace_members where workspace_id = w.id),
    'members', (
      select coalesce(jsonb_agg(
        jsonb_build_object('id', m.owner_id, 'email', u.email, 'role', m.role, 'joined_at', m.joined_at)
        order by m.joined_at), '[]')
      from public.workspace_members m join auth.users u on u.id = m.owner_id
      where m.workspace_id = w.id and (mine.role = 'admin' or m.role = 'admin' or m.owner_id = me)),
    'invites', (
      select coalesce(jsonb_agg(jsonb_build_object('id', id, 'expires_at', expires_at) order by expires_at), '[]')
      from public.workspace_invites where owner_id = me and workspace_id = w.id and expires_at > now()))
  from public.workspaces w left join public.workspace_members mine on mine.workspace_id = w.id and mine.owner_id = me
  where w.id = workspace
$$;

revoke all on function private.drop_empty_workspace, private.require_admin, private.require_room, private.open_invite,
  private.workspace_as_seen from public, anon, authenticated;

create function private.list_workspaces() returns jsonb
language plpgsql stable security definer set search_path = '' as $$
declare
  me uuid := private.caller();
begin
  return (select jsonb_agg(private.workspace_as_seen(me, workspace_id) order by workspace_id <> me, joined_at)
          from public.workspace_members where owner_id = me);
end $$;

create function private.create_workspace(title text) returns jsonb
language plpgsql security definer set search_path = '' as $$
declare
  me uuid := private.caller();
  workspace uuid;
begin
  perform private.require_room(me);
  insert into public.workspaces (name) values (title) returning id into workspace;
  perform private.add_member(me, workspace, 'admin');
  return private.workspace_as_seen(me, workspace);
end $$;

create function private.create_invite(workspace uuid) returns jsonb
language plpgsql security definer set search_path = '' as $$
declare
  me uuid := private.require_admin(workspace);
  code text := replace(gen_random_uuid()::text, '-', '');
  invite public.workspace_invites;
begin
  delete from public.workspace_invites where owner_id = me and expires_at <= now();
  if (select count(*) from public.workspace_invites where owner_id = me) >= 100 then
    raise sqlstate 'PT409' using message = 'too_many_invites';
  end if;
  insert into public.workspace_invites (owner_id, workspace_id, code_hash, expires_at)
  values (me, workspace, sha256(convert_to(code, 'UTF8')), now() + interval '7 days') returning * into invite;
  return jsonb_build_object('id', invite.id, 'code', code, 'expires_at', invite.expires_at);
end $$;

create function private.read_invite(code text) returns jsonb
language plpgsql security definer set search_path = '' as $$
declare
  me uuid := private.caller();
begin
  return private.workspace_as_seen(me, (private.open_invite(code)).workspace_id);
end $$;

create function private.join_workspace(code text) returns jsonb
language plpgsql security definer set search_path = '' as $$
declare
  me uuid := private.caller();
  invite public.workspace_invites := private.open_invite(code);
begin
  perform private.require_room(me);
  if exists (select from public.workspace_members where owner_id = me and workspace_id = invite.workspace_id) then
    raise sqlstate 'PT409' using message = 'already_a_member';
  end if;
  perform from public.workspaces where id = invite.workspace_id for no key update;
  if (select count(*) from public.workspace_members where workspace_id = invite.workspace_id) >= 500 then
    raise sqlstate 'PT409' using message = 'workspace_full';
  end if;
  delete from public.workspace_invites where id = invite.id;
  perform private.add_member(me, invite.workspace_id, 'member');
  return private.workspace_as_seen(me, invite.workspace_id);
end $$;

create function private.leave_workspace(workspace uuid) returns void
language plpgsql security definer set search_path = '' as $$
declare
  me uuid := private.caller();
begin
  if workspace = me then
    raise sqlstate 'PT409' using message = 'own_workspace';
  end if;
  perform from public.health_memory where owner_id = me and workspace_id = me for no key update;
  delete from public.workspace_members where owner_id = me and workspace_id = workspace;
  if not found then
    raise sqlstate 'PT403' using message = 'not_a_member';
  end if;
end $$;

create function private.make_admin(workspace uuid, member uuid) returns jsonb
language plpgsql security definer set search_path = '' as $$
declare
  me uuid := private.require_admin(workspace);
begin
  update public.workspace_members set role = 'admin' where owner_id = member and workspace_id = workspace;
  if not found then
    raise sqlstate 'PT404' using message = 'unknown_member';
  end if;
  return private.workspace_as_seen(me, workspace);
end $$;

-- The read and its log entry are one transaction. Quotes are left out, being parts of conversations.
create function private.inspect_facts(workspace uuid, member uuid) returns jsonb
language plpgsql security definer set search_path = '' as $$
declare
  me uuid := private.require_admin(workspace);
  facts jsonb;
begin
  if not exists (select from public.workspace_members where owner_id = member and workspace_id = workspace) then
    raise sqlstate 'PT404' using message = 'unknown_member';
  end if;
  select coalesce(jsonb_agg(to_jsonb(shown) order by updated_at desc), '[]') into facts from (
    select id, agent_id, content, category, status, confirmed, expires_at, created_at, updated_at
    from public.facts where owner_id = member and workspace_id = workspace) shown;
  insert into public.fact_inspections (owner_id, admin_id, workspace_name, fact_count)
  select member, me, name, jsonb_array_length(facts) from public.workspaces where id = workspace;
  return facts;
end $$;

create function private.list_inspections(before timestamptz) returns jsonb
language plpgsql stable security definer set search_path = '' as $$
declare
  me uuid := private.caller();
begin
  return (select coalesce(jsonb_agg(to_jsonb(page) order by at desc), '[]') from (
    select i.id, i.at, i.workspace_name, i.fact_count, u.email as admin_email
    from public.fact_inspections i left join auth.users u on u.id = i.admin_id
    where i.owner_id = me and i.at < coalesce(before, 'infinity') order by i.at desc limit 100) page);
end $$;

create function public.list_workspaces() returns jsonb
language sql stable set search_path = '' as 'select private.list_workspaces()';
comment on function public.list_workspaces is 'The caller''s workspaces, their own first.';

create function public.create_workspace(title text) returns jsonb
language sql set search_path = '' as 'select private.create_workspace(title)';
comment on function public.create_workspace is 'Makes a shared workspace, with the caller as its admin.';

create function public.create_invite(workspace uuid) returns jsonb
language sql set search_path = '' as 'select private.create_invite(workspace)';
comment on function public.create_invite is 'For an admin: a code that lets one person join within seven days.';

create function public.withdraw_invite(workspace uuid, invite uuid) returns void
language plpgsql set search_path = '' as $$
declare
  me uuid := private.caller();
begin
  delete from public.workspace_invites where owner_id = me and workspace_id = workspace and id = invite;
  if not found then
    raise sqlstate 'PT404' using message = 'unknown_invite';
  end if;
end $$;
comment on function public.withdraw_invite is 'Ends an invitation that the caller made.';

create function public.read_invite(code text) returns jsonb
language sql set search_path = '' as 'select private.read_invite(code)';
comment on function public.read_invite is 'The workspace that a code leads to, and its admins.';

create function public.join_workspace(code text) returns jsonb
language sql set search_path = '' as 'select private.join_workspace(code)';
comment on function public.join_workspace is 'Uses up a code. The new member starts with an empty memory there.';

create function public.leave_workspace(workspace uuid) returns void
language sql set search_path = '' as 'select private.leave_workspace(workspace)';
comment on function public.leave_workspace is 'Deletes the caller''s membership, with their memory and conversations in that workspace.';

create function public.make_admin(workspace uuid, member uuid) returns jsonb
language sql set search_path = '' as 'select private.make_admin(workspace, member)';
comment on function public.make_admin is 'For an admin: makes a member an admin too.';

create function public.inspect_facts(workspace uuid, member uuid) returns jsonb
language sql set search_path = '' as 'select private.inspect_facts(workspace, member)';
comment on function public.inspect_facts is 'For an admin: a member''s facts in that workspace. It adds a row to fact_inspections.';

create function public.list_inspections(before timestamptz) returns jsonb
language sql stable set search_path = '' as 'select private.list_inspections(before)';
comment on function public.list_inspections is 'The latest 100 inspections of the caller''s facts before a time, or before now.';

revoke all on function
  private.list_workspaces, private.create_workspace, private.create_invite, private.read_invite, private.join_workspace,
  private.leave_workspace, private.make_admin, private.inspect_facts, private.list_inspections,
  public.list_workspaces, public.create_workspace, public.create_invite, public.read_invite, public.join_workspace,
  public.leave_workspace, public.make_admin, public.inspect_facts, public.list_inspections, public.withdraw_invite
from public, anon;
grant execute on function
  private.list_workspaces, private.create_workspace, private.create_invite, private.read_invite, private.join_workspace,
  private.leave_workspace, private.make_admin, private.inspect_facts, private.list_inspections,
  public.list_workspaces, public.create_workspace, public.create_invite, public.read_invite, public.join_workspace,
  public.leave_workspace, public.make_admin, public.inspect_facts, public.list_inspections, public.withdraw_invite
to authenticated;
