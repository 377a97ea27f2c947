/** Files on the local disk or on any Hadoop file system. Uses settings and errors. */
package dev.skep.exec.storage;
