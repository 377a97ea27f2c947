/**
 * Users' own classes. {@link dev.skep.exec.extension.UserFunctions} loads their functions, and
 * {@link dev.skep.exec.extension.HiveClasses} the jars of Hive that those are written against. Uses
 * the function registry.
 */
package dev.skep.exec.extension;
