/**
 * JDBC's interfaces have some 550 methods, most of them for what Hive lacks. Each interface here
 * refuses those by name, and leaves to the driver the ones that it supports. To support one more,
 * delete it here. Uses JDBC alone.
 */
package dev.skep.compiler.jdbc.partial;
