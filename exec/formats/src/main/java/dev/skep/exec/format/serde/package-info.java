/**
 * The SerDes for lines that are not simply delimited: quoted CSV, JSON and regular expressions.
 * Uses records, delimited text for the spelling of values, and the JSON functions' index.
 */
package dev.skep.exec.format.serde;
