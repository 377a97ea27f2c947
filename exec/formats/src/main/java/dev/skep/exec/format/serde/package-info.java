/**
 * The SerDes for lines that are not simply delimited: quoted CSV, JSON and regular expressions.
 * Uses records, and delimited text for the spelling of values.
 */
package dev.skep.exec.format.serde;
