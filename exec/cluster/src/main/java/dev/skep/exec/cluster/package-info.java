/**
 * What every runner on a cluster needs, whichever framework schedules its tasks: the {@link
 * dev.skep.exec.cluster.Scratch} folder, the archives and credentials that go to containers, and
 * the reading of why one died. Uses jobs, the local runner, blocks and storage.
 */
package dev.skep.exec.cluster;
