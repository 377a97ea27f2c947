/**
 * Settings: an immutable map of strings, read through typed {@link dev.skep.exec.setting.Setting}
 * constants that each area declares in a class named {@code ...Settings}. Uses errors.
 */
package dev.skep.exec.setting;
