/**
 * The settings of the server. They lie outside its module so that {@code SET} and the manual know
 * them without its jars.
 */
package dev.skep.session.service;
