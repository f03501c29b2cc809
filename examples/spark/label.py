"""Label JSON Lines on Spark: label.py INPUT OUTPUT_FOLDER [flags for "rolecall label"]."""

import os
import shlex
import sys

from pyspark import SparkContext

source, destination, *flags = sys.argv[1:]
command = ["rolecall", "label", "--input", "jsonl", "--on-error", "record", *flags]

with SparkContext(appName="rolecall") as spark:
    records = spark.textFile(source, minPartitions=spark.defaultParallelism)
    # By default pipe gives the command no environment, and takes a crash for a short answer.
    answers = records.pipe(shlex.join(command), env={"PATH": os.environ["PATH"]}, checkCode=True)
    answers.saveAsTextFile(destination)
