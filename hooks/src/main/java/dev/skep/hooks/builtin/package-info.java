/**
 * The hooks that ship with Skep. Their names and settings are public API. Uses the hook API and
 * nothing that a user's own hook could not.
 */
package dev.skep.hooks.builtin;
