/**
 * Who a client is, and for whom its sessions work. {@link dev.skep.server.login.Authentication}
 * checks passwords and tickets, and {@link dev.skep.server.login.SessionUsers} applies the proxy
 * rules. It knows nothing of sockets or Thrift.
 */
package dev.skep.server.login;
