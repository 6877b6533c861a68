/** Source files, locations in them, and the messages that point there. */
package dev.tamp.c.source;
