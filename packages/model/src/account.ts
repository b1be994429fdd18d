import { z } from "zod";
import { SCOPES } from "./api/scopes.ts";

/** Addresses, and the names of groups, compare without regard to case. */
export const plainAddress = (text: string): string => text.trim().toLowerCase();

export const addressSchema = z
  .string()
  .trim()
  .toLowerCase()
  .max(254)
  .regex(/^[^\s\p{C}@<>(),;:"\\]+@[^\s\p{C}@<>(),;:"\\]+$/u, "must be an email address, such as ada@example.com");

/** It has no "@", which is what tells a group from an address. */
export const groupNameSchema = z
  .string()
  .trim()
  .toLowerCase()
  .min(1)
  .max(100)
  .regex(/^[^\p{C}@]*$/u, 'must not hold "@" or control characters');

export const accountSchema = z.object({
  id: z.string(),
  email: z
    .string()
    .describe("In lower case. It never changes, and is the name under which the person's acts are kept."),
  name: z.string().nullable(),
  groups: z.array(z.string()).describe("Those that an admin gave, in lower case."),
  providerGroups: z.array(z.string()).describe("Those that single sign-on gave at the last sign-in."),
  scopes: z.array(z.enum(SCOPES)),
  disabled: z.boolean(),
  joined: z.boolean().describe("False until the person has accepted their invitation, or used single sign-on."),
  createdAt: z.iso.datetime(),
});
export type Account = z.infer<typeof accountSchema>;

export const groupsOf = ({ groups, providerGroups }: Account): string[] => [...new Set([...groups, ...providerGroups])];

/** A person as the one who did something. */
export const personActor = (address: string) => ({ kind: "person", name: address }) as const;
