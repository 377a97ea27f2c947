/**
 * What the server holds for its clients: sessions, their operations, and the queue in which
 * statements wait. {@link dev.skep.server.state.RemoteSessions} is the entry point. It knows
 * nothing of Thrift or sockets.
 */
package dev.skep.server.state;
