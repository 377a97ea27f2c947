/**
 * For whom a thread works, as far as other services can tell. {@link
 * dev.skep.exec.user.Impersonation} is the entry point; it knows nothing of Hadoop.
 */
package dev.skep.exec.user;
