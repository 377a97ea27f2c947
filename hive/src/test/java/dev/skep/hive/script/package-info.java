/** Random scripts that are broken off and resumed. They lie here to have a Metastore as well. */
package dev.skep.hive.script;
