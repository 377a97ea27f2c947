package dev.skep.exec.mapreduce;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertTrue;

import dev.skep.exec.cluster.JavaOnNodes;
import dev.skep.exec.cluster.Shipment;
import dev.skep.exec.setting.Settings;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.v2.util.MRApps;
import org.junit.Test;

/** Checks the variables as Hadoop itself puts them together. */
public class ContainerLaunchTest {
  private static final String MAP = "mapreduce.map.env";
  private static final String ADMIN = "mapreduce.admin.user.env";

  @Test
  public void aJavaNamedForEveryContainerIsUsedAndNoneIsShipped() {
    Settings settings =
        new Settings(
            Map.of(
                "mapred.child.env", "A=1,JAVA_HOME=/jdk17",
                "yarn.app.mapreduce.am.env.JAVA_HOME", "/jdk17"));
    assertTrue(JavaOnNodes.isNamed(settings));
    assertEquals(
        Map.of("A", "1", "JAVA_HOME", "./start", "SKEP_JAVA_HOME", "/jdk17"),
        mapVariables(settings));
  }

  @Test
  public void aJavaNamedForSomeContainersIsNotEnough() {
    assertFalse(JavaOnNodes.isNamed(Settings.EMPTY.with(MAP, "JAVA_HOME=/jdk17")));
  }

  @Test
  public void everyNamedJavaBecomesOneToTry() {
    Settings settings =
        new Settings(
            Map.ofEntries(
                Map.entry("skep.cluster.java.home", "/chosen"),
                Map.entry(ADMIN, "JAVA_HOME=/admin"),
                Map.entry(MAP + ".JAVA_HOME", "/single"),
                Map.entry(MAP, "MY_JAVA_HOME=/other")));
    assertEquals(
        Map.of(
            "MY_JAVA_HOME", "/other",
            "JAVA_HOME", "./start",
            "SKEP_JAVA_HOME", "/admin:/chosen:/single"),
        mapVariables(settings));
  }

  private static Map<String, String> mapVariables(Settings settings) {
    Configuration job = new Configuration(false);
    settings.values().forEach(job::set);
    Shipment shipment = new Shipment(Map.of(), List.of(), Map.of("JAVA_HOME", "./start"));
    ContainerLaunch.configure(job, shipment, settings);
    Map<String, String> variables = new HashMap<>();
    MRApps.setEnvFromInputProperty(variables, ADMIN, null, job);
    MRApps.setEnvFromInputProperty(variables, MAP, null, job);
    return variables;
  }
}
