/* Times in milliseconds. docs/cluster.md explains them. */

/** A transaction whose instance has been silent this long is ended, and its locks are freed. */
export const SILENCE = 8000;
/** How often an instance tests its listening connection and looks for silent transactions. */
export const HEARTBEAT = 3000;
/** A transaction that holds no lock yet cannot be part of a deadlock, so it can outwait a frozen instance. */
export const FIRST_LOCK_WAIT = 15_000;
/** One that holds locks may be, and gives way long before PostgreSQL would look for a deadlock. */
export const LATER_LOCK_WAIT = 15;
export const STATEMENT = 20_000;
/** After this, a database that does not answer at all is taken to be away. */
export const ROUND_TRIP = STATEMENT + 2000;
export const CONNECT = 5000;
/** Work on a whole table, such as building an index, takes what it takes. */
export const WHOLE_TABLE = 24 * 3_600_000;
