/**
 * {@link dev.skep.exec.api.PublicApi}, the mark on what users' Java code may rely on. Uses no other
 * package.
 */
package dev.skep.exec.api;
