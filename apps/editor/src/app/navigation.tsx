import { useQuery } from "@tanstack/react-query";
import { Link, useNavigate } from "@tanstack/react-router";
import {
  ChartColumn,
  Check,
  CircleUser,
  ClipboardList,
  HardHat,
  History,
  Inbox,
  KeyRound,
  ListChecks,
  LogOut,
  Monitor,
  Moon,
  Plug,
  Radio,
  Settings,
  Sun,
  Table,
  Workflow,
} from "lucide-react";
import { meQuery } from "../api/queries.ts";
import { cn } from "../ui/cn.ts";
import { Menu, MenuItem, MenuSeparator } from "../ui/menu.tsx";
import { useTheme } from "../ui/theme.ts";
import { useSignOut } from "./sign-in.ts";

const PAGES = [
  { to: "/pipelines", label: "Pipelines", icon: Workflow },
  { to: "/runs", label: "Runs", icon: History },
  { to: "/inbox", label: "Inbox", icon: Inbox },
  { to: "/signals", label: "Signals", icon: Radio },
  { to: "/tables", label: "Tables", icon: Table },
  { to: "/connectors", label: "Connectors", icon: Plug },
  { to: "/queues", label: "Queues", icon: HardHat },
  { to: "/overview", label: "Overview", icon: ChartColumn },
  { to: "/settings", label: "Settings", icon: Settings },
] as const;

/** A person's own. They come first, and are all that someone with no scope has. */
const OWN_PAGES = [
  { to: "/tasks", label: "My tasks", icon: ListChecks },
  { to: "/forms", label: "Forms", icon: ClipboardList },
] as const;

/** What a phone's bar has no room for is in the Account menu. */
const CROWDED_OUT = ["/forms", "/overview", "/tables", "/connectors", "/queues", "/settings"];

function usePages() {
  const { account, scopes = [] } = useQuery(meQuery).data ?? {};
  const pages = [...(account ? OWN_PAGES : []), ...(scopes.includes("read") ? PAGES : [])];
  const crowdedOut = pages.length > 5 ? CROWDED_OUT.slice(account ? 0 : -4) : [];
  return pages.map((page) => ({ ...page, isInMenu: crowdedOut.includes(page.to) }));
}

const THEMES = [
  { theme: "system", label: "System theme", icon: Monitor },
  { theme: "light", label: "Light", icon: Sun },
  { theme: "dark", label: "Dark", icon: Moon },
] as const;

const ITEM =
  "group flex flex-col items-center gap-0.5 rounded-md py-1.5 font-medium text-[0.625rem] text-muted leading-3.5 -outline-offset-2 hover:text-ink max-md:flex-1 aria-[current=page]:text-ink";
const ICON =
  "box-content size-4.5 rounded-md px-2.5 py-1.25 group-hover:bg-hover group-aria-[current=page]:bg-accent-soft group-aria-[current=page]:text-accent";

/** A rail at the side, and on a phone a bar at the bottom. */
export function Navigation() {
  const pages = usePages();
  return (
    <nav
      aria-label="Main"
      className="flex shrink-0 bg-canvas px-1 max-md:border-t md:w-18 md:flex-col md:overflow-y-auto md:border-r md:pb-1"
    >
      <img src="/favicon.svg" alt="Signalbox" className="mx-auto mt-2.5 mb-3 size-7 max-md:hidden" />
      {pages.map(({ to, label, icon: Icon, isInMenu }) => (
        <Link key={to} to={to} className={cn(ITEM, to === "/settings" && "mt-auto", isInMenu && "max-md:hidden")}>
          <Icon className={ICON} strokeWidth={1.75} />
          {label}
        </Link>
      ))}
      <AccountMenu />
    </nav>
  );
}

function AccountMenu() {
  const me = useQuery(meQuery).data;
  const chosen = useTheme().theme;
  const navigate = useNavigate();
  const pages = usePages();
  const signOut = useSignOut();
  const trigger = (
    <button type="button" className={ITEM}>
      <CircleUser className={ICON} strokeWidth={1.75} />
      Account
    </button>
  );
  return (
    <Menu trigger={trigger} side="top" align="start" className="w-52">
      <p className="truncate px-2 py-1.5 text-muted text-xs">
        Signed in as <b className="font-medium text-ink">{me?.name}</b>
      </p>
      <MenuSeparator />
      {THEMES.map(({ theme, label, icon }) => (
        <MenuItem
          key={theme}
          role="menuitemradio"
          aria-checked={theme === chosen}
          icon={icon}
          onSelect={() => useTheme.setState({ theme })}
        >
          {label}
          {theme === chosen && <Check className="ml-auto size-3.5 text-accent" />}
        </MenuItem>
      ))}
      <MenuSeparator />
      {pages.map(
        ({ to, label, icon, isInMenu }) =>
          isInMenu && (
            <MenuItem key={to} icon={icon} className="md:hidden" onSelect={() => navigate({ to })}>
              {label}
            </MenuItem>
          ),
      )}
      {me?.account && (
        <MenuItem icon={KeyRound} onSelect={() => navigate({ to: "/account" })}>
          Password and sign-ins
        </MenuItem>
      )}
      <MenuItem icon={LogOut} onSelect={() => signOut.mutate()}>
        Sign out
      </MenuItem>
    </Menu>
  );
}
