import { useQuery } from "@tanstack/react-query";
import { meQuery } from "../../../api/queries.ts";

/** The address by which others reach this server. */
export const usePublicUrl = (): string => useQuery(meQuery).data?.server.publicUrl ?? location.origin;
