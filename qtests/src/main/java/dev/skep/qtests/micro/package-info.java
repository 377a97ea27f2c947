/** JMH benchmarks of the scanners, decimals and hash tables, run by {@code benchmark/run micro}. */
package dev.skep.qtests.micro;
