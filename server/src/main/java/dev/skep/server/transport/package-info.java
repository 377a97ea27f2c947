/**
 * Turns a socket into a Thrift connection whose user is known. {@link
 * dev.skep.server.transport.Gate} is the entry point. It knows nothing of statements.
 */
package dev.skep.server.transport;
