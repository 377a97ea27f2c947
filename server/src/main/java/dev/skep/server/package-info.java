/**
 * HiveServer2's protocol over one engine. {@link dev.skep.server.Server} is the entry point; it
 * accepts connections and gives each a thread.
 */
package dev.skep.server;
