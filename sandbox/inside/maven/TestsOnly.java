import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.inject.Named;
import javax.inject.Singleton;
import org.apache.maven.AbstractMavenLifecycleParticipant;
import org.apache.maven.artifact.DependencyResolutionRequiredException;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.model.Plugin;
import org.apache.maven.model.PluginExecution;
import org.apache.maven.project.MavenProject;
import org.codehaus.plexus.util.xml.Xpp3Dom;

/** Turns a build into a plain test run. A pom's own settings outrank -D options, so this edits the loaded poms. */
@Named
@Singleton
public class TestsOnly extends AbstractMavenLifecycleParticipant {
  private static final List<String> NOT_TESTS = Arrays.asList(
      "maven-checkstyle-plugin", "maven-pmd-plugin", "spotbugs-maven-plugin", "findbugs-maven-plugin",
      "apache-rat-plugin", "license-maven-plugin", "maven-enforcer-plugin", "dependency-check-maven",
      "spotless-maven-plugin", "formatter-maven-plugin", "fmt-maven-plugin", "impsort-maven-plugin",
      "spring-javaformat-maven-plugin", "prettier-maven-plugin", "sortpom-maven-plugin", "editorconfig-maven-plugin",
      "animal-sniffer-maven-plugin", "forbiddenapis", "modernizer-maven-plugin", "japicmp-maven-plugin",
      "revapi-maven-plugin", "maven-javadoc-plugin", "git-build-hook-maven-plugin");

  /** Set during the install: the folder that holds NoTests.class. */
  private final String rehearsal = System.getProperty("assay.rehearsal");
  /** A pattern for the only class files to run. */
  private final String only = System.getProperty("assay.only", "");
  /** Set in the review map's copy, where warnings about Assay's own code must not stop the build. */
  private final boolean hasBreakages = Files.exists(Paths.get(System.getenv("ASSAY_OUT"), "lines"));
  /** Compile, and say how Surefire would have started each module's tests. */
  private final boolean describes = Boolean.getBoolean("assay.describe");
  private final Map<MavenProject, Xpp3Dom> surefires = new HashMap<>();
  /** The module behind each numbered folder of reports. Not every Surefire's report names it. */
  private final List<String> modules = new ArrayList<>();

  @Override
  public void afterProjectsRead(MavenSession session) {
    for (MavenProject project : session.getProjects()) {
      project.getBuild().getPlugins().removeIf(plugin -> NOT_TESTS.contains(plugin.getArtifactId()));
      for (Plugin plugin : project.getBuildPlugins()) {
        for (PluginExecution execution : plugin.getExecutions()) adjust(project, plugin.getArtifactId(), execution);
      }
    }
    try {
      Files.write(Paths.get(System.getenv("ASSAY_OUT"), "modules.txt"), modules);
    } catch (IOException error) {
      throw new UncheckedIOException(error);
    }
  }

  @Override
  public void afterSessionEnd(MavenSession session) {
    if (!describes) return;
    List<String> rows = new ArrayList<>();
    try {
      for (MavenProject project : surefires.keySet()) rows.add(description(project, surefires.get(project)));
      Files.write(Paths.get(System.getenv("ASSAY_OUT"), "lines", "modules"), rows);
    } catch (IOException | DependencyResolutionRequiredException error) {
      throw new IllegalStateException(error);
    }
  }

  private static String description(MavenProject project, Xpp3Dom surefire) throws DependencyResolutionRequiredException {
    String inherited = project.getProperties().getProperty("argLine", "");
    Xpp3Dom own = surefire.getChild("argLine");
    String argLine = own == null || own.getValue() == null ? inherited : own.getValue().replace("@{argLine}", inherited);
    List<String> words = new ArrayList<>(Arrays.asList(
        project.getBasedir().getPath(), project.getBuild().getOutputDirectory(), project.getBuild().getTestSourceDirectory(),
        String.join(":", project.getTestClasspathElements()), argLine.replaceAll("[@$]\\{[^}]*}", ""),
        "-Dbasedir=" + project.getBasedir()));
    for (String group : Arrays.asList("systemPropertyVariables", "environmentVariables")) {
      if (surefire.getChild(group) == null) continue;
      for (Xpp3Dom each : surefire.getChild(group).getChildren()) {
        words.add((group.startsWith("system") ? "-D" : "") + each.getName() + "=" + (each.getValue() == null ? "" : each.getValue()));
      }
    }
    words.replaceAll(word -> word.replaceAll("\\s", " "));
    return String.join("\t", words);
  }

  private static void allowWarnings(Xpp3Dom settings) {
    set(settings, "failOnWarning", false);
    removeStrictOptions(settings);
  }

  private static void removeStrictOptions(Xpp3Dom settings) {
    for (int index = settings.getChildCount() - 1; index >= 0; index--) {
      Xpp3Dom child = settings.getChild(index);
      if ((child.getName() + child.getValue()).matches("(?s).*(Werror|-Xplugin:ErrorProne|-Xep).*")) settings.removeChild(index);
      else removeStrictOptions(child);
    }
  }

  private void adjust(MavenProject project, String plugin, PluginExecution execution) {
    Xpp3Dom given = (Xpp3Dom) execution.getConfiguration();
    Xpp3Dom settings = given == null ? new Xpp3Dom("configuration") : new Xpp3Dom(given);
    if (plugin.equals("maven-compiler-plugin")) {
      // Code that does not compile must not keep the install from reaching Surefire.
      set(settings, "failOnError", rehearsal == null);
      if (hasBreakages) allowWarnings(settings);
    } else if (plugin.equals("maven-surefire-plugin") || plugin.equals("maven-failsafe-plugin")) {
      reportEveryTest(project, settings);
      if (rehearsal != null || Boolean.getBoolean("assay.unskip")) unskip(settings);
      if (rehearsal != null) rehearse(settings);
      if (!only.isEmpty()) narrow(project, settings);
      if (describes) set(settings, "skipTests", true);
      if (plugin.equals("maven-surefire-plugin")) surefires.putIfAbsent(project, settings);
    } else {
      return;
    }
    execution.setConfiguration(settings);
  }

  private void reportEveryTest(MavenProject project, Xpp3Dom settings) {
    set(settings, "reportsDirectory", System.getenv("ASSAY_OUT") + "/reports/" + modules.size());
    modules.add(project.getBasedir().getPath());
    set(settings, "disableXmlReport", false);
    // A failure in one module must not hide the modules that depend on it.
    set(settings, "testFailureIgnore", true);
    set(settings, "skipAfterFailureCount", 0);
    set(settings, "rerunFailingTestsCount", 0);
    set(settings, "failIfNoTests", false);
    // It would put display names in place of the names of classes and methods.
    remove(settings, "statelessTestsetReporter");
  }

  private static void unskip(Xpp3Dom settings) {
    for (String name : Arrays.asList("skip", "skipTests", "skipExec")) set(settings, name, false);
  }

  /** Surefire downloads a framework's provider only once it has a class to run. */
  private void rehearse(Xpp3Dom settings) {
    set(settings, "testClassesDirectory", rehearsal);
    set(settings, "test", "NoTests");
    set(settings, "failIfNoSpecifiedTests", false);
    set(settings, "useModulePath", false);
  }

  /** Excludes all else, since -Dtest would also run classes that the pom leaves out. */
  private void narrow(MavenProject project, Xpp3Dom settings) {
    // Another module can hold a class of the same name.
    boolean holdsAChosenFile = Arrays.stream(System.getenv("ASSAY_FILES").split("\n"))
        .anyMatch(file -> Paths.get(System.getenv("ASSAY_TREE"), file).startsWith(project.getBasedir().toPath()));
    if (!holdsAChosenFile) set(settings, "skipTests", true);
    Xpp3Dom excludes = settings.getChild("excludes");
    if (excludes == null) excludes = add(settings, "excludes", null);
    boolean hadSurefiresDefault = excludes.getChildCount() == 0;
    if (hadSurefiresDefault) add(excludes, "exclude", "**/*$*");
    // Surefire refuses a "!". A wanted name is used up by the possessive group, which leaves nothing for ".+".
    add(excludes, "exclude", "%regex[(?:" + only + ".*)?+.+]");
  }

  private static void set(Xpp3Dom settings, String name, Object value) {
    remove(settings, name);
    add(settings, name, value.toString());
  }

  private static Xpp3Dom add(Xpp3Dom parent, String name, String value) {
    Xpp3Dom child = new Xpp3Dom(name);
    child.setValue(value);
    parent.addChild(child);
    return child;
  }

  private static void remove(Xpp3Dom settings, String name) {
    for (int index = settings.getChildCount() - 1; index >= 0; index--) {
      if (settings.getChild(index).getName().equals(name)) settings.removeChild(index);
    }
  }
}

final class NoTests {}
