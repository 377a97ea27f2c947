/**
 * What a client that pulls needs of a session, for the JDBC driver and the server. A {@link
 * dev.skep.session.client.RunningStatement} hands out rows as they are asked for, and {@link
 * dev.skep.session.client.CatalogListings} answers JDBC's questions about the catalog.
 */
package dev.skep.session.client;
