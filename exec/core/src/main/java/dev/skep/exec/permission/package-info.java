/**
 * What a session's user may do beyond working with tables. {@link
 * dev.skep.exec.permission.Permissions} travel in the settings, so that each layer can ask at the
 * place where it would run code or open a file. Uses errors and settings.
 */
package dev.skep.exec.permission;
