/**
 * What a session needs to serve someone who does not own the process: {@link
 * dev.skep.session.remote.RemoteStartup} makes its first settings, and {@link
 * dev.skep.session.remote.SettingRules} says which the user may change and read. Paths, classes and
 * functions are checked where a statement's names are bound. Uses permissions and the warehouse's
 * settings.
 */
package dev.skep.session.remote;
