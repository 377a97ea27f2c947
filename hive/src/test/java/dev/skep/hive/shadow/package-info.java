/** Shadow runs, which are tried here since EXPORT and the Metastore need Hive's jars. */
package dev.skep.hive.shadow;
