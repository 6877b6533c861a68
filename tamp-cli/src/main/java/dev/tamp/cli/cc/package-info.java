/** GCC's command line: reading it, and taking each input through the stages that it asks for. */
package dev.tamp.cli.cc;
