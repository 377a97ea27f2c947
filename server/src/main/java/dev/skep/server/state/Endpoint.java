package dev.skep.server.state;

/**
 * The connection on which a request came.
 *
 * @param number tells it from the server's other connections
 * @param login the name that its handshake gave, if any
 */
public record Endpoint(long number, String login, String address) {}
