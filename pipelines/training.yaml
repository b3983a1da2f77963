# PIPELINE DEFINITION
# Name: modsite-training
# Description: Train, gate and register modsite's models.
# Inputs:
#    deploy: bool [Default: False]
#    override: str [Default: '']
#    ray_address: str [Default: '']
#    repository: str
#    revision: str [Default: 'main']
#    targets: list [Default: ['m6A', 'm1A', 'm5C', 'f5C', 'psi', 'D', 'm5U', 'm1G', 'm2G', 'm22G']]
#    tracking_uri: str [Default: 'http://modsite-mlflow:5000']
components:
  comp-analyse:
    executorLabel: exec-analyse
    inputDefinitions:
      artifacts:
        dataset:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
        evaluated:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
      parameters:
        code:
          parameterType: STRING
        settings:
          parameterType: STRING
        step:
          parameterType: STRING
    outputDefinitions:
      artifacts:
        findings:
          artifactType:
            schemaTitle: system.Artifact
            schemaVersion: 0.0.1
  comp-analyse-2:
    executorLabel: exec-analyse-2
    inputDefinitions:
      artifacts:
        dataset:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
        evaluated:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
      parameters:
        code:
          parameterType: STRING
        settings:
          parameterType: STRING
        step:
          parameterType: STRING
    outputDefinitions:
      artifacts:
        findings:
          artifactType:
            schemaTitle: system.Artifact
            schemaVersion: 0.0.1
  comp-assemble:
    executorLabel: exec-assemble
    inputDefinitions:
      artifacts:
        dataset:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
        folds:
          artifactType:
            schemaTitle: system.Artifact
            schemaVersion: 0.0.1
          isArtifactList: true
        tuned:
          artifactType:
            schemaTitle: system.Artifact
            schemaVersion: 0.0.1
      parameters:
        code:
          parameterType: STRING
        settings:
          parameterType: STRING
    outputDefinitions:
      artifacts:
        trained:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
  comp-close-runs:
    executorLabel: exec-close-runs
    inputDefinitions:
      parameters:
        pipeline_run:
          parameterType: STRING
        status:
          isOptional: true
          parameterType: TASK_FINAL_STATUS
        tracking_uri:
          parameterType: STRING
  comp-condition-2:
    dag:
      tasks:
        deploy:
          cachingOptions: {}
          componentRef:
            name: comp-deploy
          inputs:
            parameters:
              image:
                runtimeValue:
                  constant: modsite:0.1.0
              target:
                componentInputParameter: pipelinechannel--target
              tracking_uri:
                componentInputParameter: pipelinechannel--tracking_uri
          retryPolicy:
            backoffDuration: 5s
            backoffFactor: 4.0
            backoffMaxDuration: 3600s
            maxRetryCount: 2
          taskInfo:
            name: deploy
    inputDefinitions:
      parameters:
        pipelinechannel--deploy:
          parameterType: BOOLEAN
        pipelinechannel--gate-Output:
          parameterType: STRING
        pipelinechannel--target:
          parameterType: STRING
        pipelinechannel--tracking_uri:
          parameterType: STRING
  comp-condition-3:
    dag:
      tasks:
        condition-2:
          componentRef:
            name: comp-condition-2
          dependentTasks:
          - register
          inputs:
            parameters:
              pipelinechannel--deploy:
                componentInputParameter: pipelinechannel--deploy
              pipelinechannel--gate-Output:
                componentInputParameter: pipelinechannel--gate-Output
              pipelinechannel--target:
                componentInputParameter: pipelinechannel--target
              pipelinechannel--tracking_uri:
                componentInputParameter: pipelinechannel--tracking_uri
          taskInfo:
            name: condition-2
          triggerPolicy:
            condition: inputs.parameter_values['pipelinechannel--deploy'] == true
        register:
          cachingOptions: {}
          componentRef:
            name: comp-register
          inputs:
            artifacts:
              evaluated:
                componentInputArtifact: pipelinechannel--evaluate-evaluated
              verdict:
                componentInputArtifact: pipelinechannel--gate-verdict
            parameters:
              tracking_uri:
                componentInputParameter: pipelinechannel--tracking_uri
          retryPolicy:
            backoffDuration: 5s
            backoffFactor: 4.0
            backoffMaxDuration: 3600s
            maxRetryCount: 2
          taskInfo:
            name: register
    inputDefinitions:
      artifacts:
        pipelinechannel--evaluate-evaluated:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
        pipelinechannel--gate-verdict:
          artifactType:
            schemaTitle: system.Artifact
            schemaVersion: 0.0.1
      parameters:
        pipelinechannel--deploy:
          parameterType: BOOLEAN
        pipelinechannel--gate-Output:
          parameterType: STRING
        pipelinechannel--target:
          parameterType: STRING
        pipelinechannel--tracking_uri:
          parameterType: STRING
  comp-condition-4:
    dag:
      tasks:
        condition-5:
          componentRef:
            name: comp-condition-5
          inputs:
            parameters:
              pipelinechannel--deploy:
                componentInputParameter: pipelinechannel--deploy
              pipelinechannel--gate-Output:
                componentInputParameter: pipelinechannel--gate-Output
              pipelinechannel--target:
                componentInputParameter: pipelinechannel--target
              pipelinechannel--tracking_uri:
                componentInputParameter: pipelinechannel--tracking_uri
          taskInfo:
            name: condition-5
          triggerPolicy:
            condition: inputs.parameter_values['pipelinechannel--deploy'] == true
    inputDefinitions:
      parameters:
        pipelinechannel--deploy:
          parameterType: BOOLEAN
        pipelinechannel--gate-Output:
          parameterType: STRING
        pipelinechannel--target:
          parameterType: STRING
        pipelinechannel--tracking_uri:
          parameterType: STRING
  comp-condition-5:
    dag:
      tasks:
        deploy-2:
          cachingOptions: {}
          componentRef:
            name: comp-deploy-2
          inputs:
            parameters:
              image:
                runtimeValue:
                  constant: modsite:0.1.0
              target:
                componentInputParameter: pipelinechannel--target
              tracking_uri:
                componentInputParameter: pipelinechannel--tracking_uri
          retryPolicy:
            backoffDuration: 5s
            backoffFactor: 4.0
            backoffMaxDuration: 3600s
            maxRetryCount: 2
          taskInfo:
            name: deploy-2
    inputDefinitions:
      parameters:
        pipelinechannel--deploy:
          parameterType: BOOLEAN
        pipelinechannel--gate-Output:
          parameterType: STRING
        pipelinechannel--target:
          parameterType: STRING
        pipelinechannel--tracking_uri:
          parameterType: STRING
  comp-condition-branches-1:
    dag:
      tasks:
        condition-3:
          componentRef:
            name: comp-condition-3
          inputs:
            artifacts:
              pipelinechannel--evaluate-evaluated:
                componentInputArtifact: pipelinechannel--evaluate-evaluated
              pipelinechannel--gate-verdict:
                componentInputArtifact: pipelinechannel--gate-verdict
            parameters:
              pipelinechannel--deploy:
                componentInputParameter: pipelinechannel--deploy
              pipelinechannel--gate-Output:
                componentInputParameter: pipelinechannel--gate-Output
              pipelinechannel--target:
                componentInputParameter: pipelinechannel--target
              pipelinechannel--tracking_uri:
                componentInputParameter: pipelinechannel--tracking_uri
          taskInfo:
            name: condition-3
          triggerPolicy:
            condition: inputs.parameter_values['pipelinechannel--gate-Output'] ==
              'passed'
        condition-4:
          componentRef:
            name: comp-condition-4
          inputs:
            parameters:
              pipelinechannel--deploy:
                componentInputParameter: pipelinechannel--deploy
              pipelinechannel--gate-Output:
                componentInputParameter: pipelinechannel--gate-Output
              pipelinechannel--target:
                componentInputParameter: pipelinechannel--target
              pipelinechannel--tracking_uri:
                componentInputParameter: pipelinechannel--tracking_uri
          taskInfo:
            name: condition-4
          triggerPolicy:
            condition: '!(inputs.parameter_values[''pipelinechannel--gate-Output'']
              == ''passed'')'
    inputDefinitions:
      artifacts:
        pipelinechannel--evaluate-evaluated:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
        pipelinechannel--gate-verdict:
          artifactType:
            schemaTitle: system.Artifact
            schemaVersion: 0.0.1
      parameters:
        pipelinechannel--deploy:
          parameterType: BOOLEAN
        pipelinechannel--gate-Output:
          parameterType: STRING
        pipelinechannel--target:
          parameterType: STRING
        pipelinechannel--tracking_uri:
          parameterType: STRING
  comp-deploy:
    executorLabel: exec-deploy
    inputDefinitions:
      parameters:
        image:
          parameterType: STRING
        target:
          parameterType: STRING
        tracking_uri:
          parameterType: STRING
  comp-deploy-2:
    executorLabel: exec-deploy-2
    inputDefinitions:
      parameters:
        image:
          parameterType: STRING
        target:
          parameterType: STRING
        tracking_uri:
          parameterType: STRING
  comp-evaluate:
    executorLabel: exec-evaluate
    inputDefinitions:
      artifacts:
        dataset:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
        trained:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
      parameters:
        code:
          parameterType: STRING
    outputDefinitions:
      artifacts:
        evaluated:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
        metrics:
          artifactType:
            schemaTitle: system.Metrics
            schemaVersion: 0.0.1
        roc:
          artifactType:
            schemaTitle: system.ClassificationMetrics
            schemaVersion: 0.0.1
  comp-exit-handler-1:
    dag:
      tasks:
        for-loop-2:
          componentRef:
            name: comp-for-loop-2
          inputs:
            parameters:
              pipelinechannel--deploy:
                componentInputParameter: pipelinechannel--deploy
              pipelinechannel--override:
                componentInputParameter: pipelinechannel--override
              pipelinechannel--ray_address:
                componentInputParameter: pipelinechannel--ray_address
              pipelinechannel--repository:
                componentInputParameter: pipelinechannel--repository
              pipelinechannel--revision:
                componentInputParameter: pipelinechannel--revision
              pipelinechannel--targets:
                componentInputParameter: pipelinechannel--targets
              pipelinechannel--tracking_uri:
                componentInputParameter: pipelinechannel--tracking_uri
          parameterIterator:
            itemInput: pipelinechannel--targets-loop-item
            items:
              inputParameter: pipelinechannel--targets
          taskInfo:
            name: for-loop-2
        overview:
          cachingOptions: {}
          componentRef:
            name: comp-overview
          dependentTasks:
          - for-loop-2
          inputs:
            artifacts:
              sections:
                taskOutputArtifact:
                  outputArtifactKey: pipelinechannel--target-Output
                  producerTask: for-loop-2
          retryPolicy:
            backoffDuration: 5s
            backoffFactor: 4.0
            backoffMaxDuration: 3600s
            maxRetryCount: 2
          taskInfo:
            name: overview
    inputDefinitions:
      parameters:
        pipelinechannel--deploy:
          parameterType: BOOLEAN
        pipelinechannel--override:
          parameterType: STRING
        pipelinechannel--ray_address:
          parameterType: STRING
        pipelinechannel--repository:
          parameterType: STRING
        pipelinechannel--revision:
          parameterType: STRING
        pipelinechannel--targets:
          parameterType: LIST
        pipelinechannel--tracking_uri:
          parameterType: STRING
  comp-for-loop-1:
    dag:
      outputs:
        artifacts:
          pipelinechannel--train-fold-scores:
            artifactSelectors:
            - outputArtifactKey: scores
              producerSubtask: train-fold
      tasks:
        train-fold:
          cachingOptions:
            enableCache: true
          componentRef:
            name: comp-train-fold
          inputs:
            artifacts:
              dataset:
                componentInputArtifact: pipelinechannel--dataset
              tuned:
                componentInputArtifact: pipelinechannel--tuned
            parameters:
              code:
                componentInputParameter: pipelinechannel--code
              fold:
                componentInputParameter: pipelinechannel--folds-loop-item
              settings:
                componentInputParameter: pipelinechannel--settings
          retryPolicy:
            backoffDuration: 5s
            backoffFactor: 4.0
            backoffMaxDuration: 3600s
            maxRetryCount: 2
          taskInfo:
            name: train-fold
    inputDefinitions:
      artifacts:
        pipelinechannel--dataset:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
        pipelinechannel--tuned:
          artifactType:
            schemaTitle: system.Artifact
            schemaVersion: 0.0.1
      parameters:
        pipelinechannel--code:
          parameterType: STRING
        pipelinechannel--folds:
          parameterType: LIST
        pipelinechannel--folds-loop-item:
          parameterType: STRING
        pipelinechannel--settings:
          parameterType: STRING
    outputDefinitions:
      artifacts:
        pipelinechannel--train-fold-scores:
          artifactType:
            schemaTitle: system.Artifact
            schemaVersion: 0.0.1
          isArtifactList: true
  comp-for-loop-2:
    dag:
      outputs:
        artifacts:
          pipelinechannel--target-Output:
            artifactSelectors:
            - outputArtifactKey: Output
              producerSubtask: target
      tasks:
        target:
          cachingOptions:
            enableCache: true
          componentRef:
            name: comp-target
          inputs:
            parameters:
              deploy:
                componentInputParameter: pipelinechannel--deploy
              override:
                componentInputParameter: pipelinechannel--override
              ray_address:
                componentInputParameter: pipelinechannel--ray_address
              repository:
                componentInputParameter: pipelinechannel--repository
              revision:
                componentInputParameter: pipelinechannel--revision
              target:
                componentInputParameter: pipelinechannel--targets-loop-item
              tracking_uri:
                componentInputParameter: pipelinechannel--tracking_uri
          taskInfo:
            name: target
    inputDefinitions:
      parameters:
        pipelinechannel--deploy:
          parameterType: BOOLEAN
        pipelinechannel--override:
          parameterType: STRING
        pipelinechannel--ray_address:
          parameterType: STRING
        pipelinechannel--repository:
          parameterType: STRING
        pipelinechannel--revision:
          parameterType: STRING
        pipelinechannel--targets:
          parameterType: LIST
        pipelinechannel--targets-loop-item:
          parameterType: STRING
        pipelinechannel--tracking_uri:
          parameterType: STRING
    outputDefinitions:
      artifacts:
        pipelinechannel--target-Output:
          artifactType:
            schemaTitle: system.Artifact
            schemaVersion: 0.0.1
          isArtifactList: true
  comp-gate:
    executorLabel: exec-gate
    inputDefinitions:
      artifacts:
        dataset:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
        evaluated:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
        tuned:
          artifactType:
            schemaTitle: system.Artifact
            schemaVersion: 0.0.1
      parameters:
        commit:
          parameterType: STRING
        override:
          parameterType: STRING
        pipeline_run:
          parameterType: STRING
        target:
          parameterType: STRING
        tracking_uri:
          parameterType: STRING
    outputDefinitions:
      artifacts:
        verdict:
          artifactType:
            schemaTitle: system.Artifact
            schemaVersion: 0.0.1
      parameters:
        Output:
          parameterType: STRING
  comp-overview:
    executorLabel: exec-overview
    inputDefinitions:
      artifacts:
        sections:
          artifactType:
            schemaTitle: system.Artifact
            schemaVersion: 0.0.1
          isArtifactList: true
    outputDefinitions:
      artifacts:
        page:
          artifactType:
            schemaTitle: system.HTML
            schemaVersion: 0.0.1
  comp-pin:
    executorLabel: exec-pin
    inputDefinitions:
      parameters:
        repository:
          parameterType: STRING
        revision:
          parameterType: STRING
        target:
          parameterType: STRING
    outputDefinitions:
      parameters:
        commit:
          parameterType: STRING
        compare:
          parameterType: STRING
        compare_code:
          parameterType: STRING
        data:
          parameterType: STRING
        evaluate_code:
          parameterType: STRING
        explain:
          parameterType: STRING
        explain_code:
          parameterType: STRING
        folds:
          parameterType: LIST
        preprocess:
          parameterType: STRING
        preprocess_code:
          parameterType: STRING
        target:
          parameterType: STRING
        train:
          parameterType: STRING
        train_code:
          parameterType: STRING
        tune:
          parameterType: STRING
        tune_code:
          parameterType: STRING
  comp-preprocess:
    executorLabel: exec-preprocess
    inputDefinitions:
      artifacts:
        validated:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
      parameters:
        code:
          parameterType: STRING
        settings:
          parameterType: STRING
    outputDefinitions:
      artifacts:
        dataset:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
  comp-register:
    executorLabel: exec-register
    inputDefinitions:
      artifacts:
        evaluated:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
        verdict:
          artifactType:
            schemaTitle: system.Artifact
            schemaVersion: 0.0.1
      parameters:
        tracking_uri:
          parameterType: STRING
    outputDefinitions:
      artifacts:
        result:
          artifactType:
            schemaTitle: system.Artifact
            schemaVersion: 0.0.1
  comp-report:
    executorLabel: exec-report
    inputDefinitions:
      artifacts:
        compared:
          artifactType:
            schemaTitle: system.Artifact
            schemaVersion: 0.0.1
        dataset:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
        evaluated:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
        explained:
          artifactType:
            schemaTitle: system.Artifact
            schemaVersion: 0.0.1
        tuned:
          artifactType:
            schemaTitle: system.Artifact
            schemaVersion: 0.0.1
        verdict:
          artifactType:
            schemaTitle: system.Artifact
            schemaVersion: 0.0.1
      parameters:
        tracking_uri:
          parameterType: STRING
    outputDefinitions:
      artifacts:
        section:
          artifactType:
            schemaTitle: system.Artifact
            schemaVersion: 0.0.1
  comp-take-data:
    executorLabel: exec-take-data
    inputDefinitions:
      parameters:
        data:
          parameterType: STRING
    outputDefinitions:
      artifacts:
        validated:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
  comp-target:
    dag:
      outputs:
        artifacts:
          Output:
            artifactSelectors:
            - outputArtifactKey: section
              producerSubtask: report
      tasks:
        analyse:
          cachingOptions:
            enableCache: true
          componentRef:
            name: comp-analyse
          dependentTasks:
          - evaluate
          - gate
          - pin
          - preprocess
          inputs:
            artifacts:
              dataset:
                taskOutputArtifact:
                  outputArtifactKey: dataset
                  producerTask: preprocess
              evaluated:
                taskOutputArtifact:
                  outputArtifactKey: evaluated
                  producerTask: evaluate
            parameters:
              code:
                taskOutputParameter:
                  outputParameterKey: explain_code
                  producerTask: pin
              settings:
                taskOutputParameter:
                  outputParameterKey: explain
                  producerTask: pin
              step:
                runtimeValue:
                  constant: explain
          retryPolicy:
            backoffDuration: 5s
            backoffFactor: 4.0
            backoffMaxDuration: 3600s
            maxRetryCount: 2
          taskInfo:
            name: explain
        analyse-2:
          cachingOptions:
            enableCache: true
          componentRef:
            name: comp-analyse-2
          dependentTasks:
          - evaluate
          - gate
          - pin
          - preprocess
          inputs:
            artifacts:
              dataset:
                taskOutputArtifact:
                  outputArtifactKey: dataset
                  producerTask: preprocess
              evaluated:
                taskOutputArtifact:
                  outputArtifactKey: evaluated
                  producerTask: evaluate
            parameters:
              code:
                taskOutputParameter:
                  outputParameterKey: compare_code
                  producerTask: pin
              settings:
                taskOutputParameter:
                  outputParameterKey: compare
                  producerTask: pin
              step:
                runtimeValue:
                  constant: compare
          retryPolicy:
            backoffDuration: 5s
            backoffFactor: 4.0
            backoffMaxDuration: 3600s
            maxRetryCount: 2
          taskInfo:
            name: compare
        condition-branches-1:
          componentRef:
            name: comp-condition-branches-1
          dependentTasks:
          - evaluate
          - gate
          inputs:
            artifacts:
              pipelinechannel--evaluate-evaluated:
                taskOutputArtifact:
                  outputArtifactKey: evaluated
                  producerTask: evaluate
              pipelinechannel--gate-verdict:
                taskOutputArtifact:
                  outputArtifactKey: verdict
                  producerTask: gate
            parameters:
              pipelinechannel--deploy:
                componentInputParameter: deploy
              pipelinechannel--gate-Output:
                taskOutputParameter:
                  outputParameterKey: Output
                  producerTask: gate
              pipelinechannel--target:
                componentInputParameter: target
              pipelinechannel--tracking_uri:
                componentInputParameter: tracking_uri
          taskInfo:
            name: condition-branches-1
        evaluate:
          cachingOptions:
            enableCache: true
          componentRef:
            name: comp-evaluate
          dependentTasks:
          - pin
          - preprocess
          - train
          inputs:
            artifacts:
              dataset:
                taskOutputArtifact:
                  outputArtifactKey: dataset
                  producerTask: preprocess
              trained:
                taskOutputArtifact:
                  outputArtifactKey: Output
                  producerTask: train
            parameters:
              code:
                taskOutputParameter:
                  outputParameterKey: evaluate_code
                  producerTask: pin
          retryPolicy:
            backoffDuration: 5s
            backoffFactor: 4.0
            backoffMaxDuration: 3600s
            maxRetryCount: 2
          taskInfo:
            name: evaluate
        gate:
          cachingOptions: {}
          componentRef:
            name: comp-gate
          dependentTasks:
          - evaluate
          - pin
          - preprocess
          - tune
          inputs:
            artifacts:
              dataset:
                taskOutputArtifact:
                  outputArtifactKey: dataset
                  producerTask: preprocess
              evaluated:
                taskOutputArtifact:
                  outputArtifactKey: evaluated
                  producerTask: evaluate
              tuned:
                taskOutputArtifact:
                  outputArtifactKey: tuned
                  producerTask: tune
            parameters:
              commit:
                taskOutputParameter:
                  outputParameterKey: commit
                  producerTask: pin
              override:
                componentInputParameter: override
              pipeline_run:
                runtimeValue:
                  constant: '{{$.pipeline_job_uuid}}'
              target:
                taskOutputParameter:
                  outputParameterKey: target
                  producerTask: pin
              tracking_uri:
                componentInputParameter: tracking_uri
          retryPolicy:
            backoffDuration: 5s
            backoffFactor: 4.0
            backoffMaxDuration: 3600s
            maxRetryCount: 2
          taskInfo:
            name: gate
        pin:
          cachingOptions: {}
          componentRef:
            name: comp-pin
          inputs:
            parameters:
              repository:
                componentInputParameter: repository
              revision:
                componentInputParameter: revision
              target:
                componentInputParameter: target
          retryPolicy:
            backoffDuration: 5s
            backoffFactor: 4.0
            backoffMaxDuration: 3600s
            maxRetryCount: 2
          taskInfo:
            name: pin
        preprocess:
          cachingOptions:
            enableCache: true
          componentRef:
            name: comp-preprocess
          dependentTasks:
          - pin
          - take-data
          inputs:
            artifacts:
              validated:
                taskOutputArtifact:
                  outputArtifactKey: validated
                  producerTask: take-data
            parameters:
              code:
                taskOutputParameter:
                  outputParameterKey: preprocess_code
                  producerTask: pin
              settings:
                taskOutputParameter:
                  outputParameterKey: preprocess
                  producerTask: pin
          retryPolicy:
            backoffDuration: 5s
            backoffFactor: 4.0
            backoffMaxDuration: 3600s
            maxRetryCount: 2
          taskInfo:
            name: preprocess
        report:
          cachingOptions: {}
          componentRef:
            name: comp-report
          dependentTasks:
          - analyse
          - analyse-2
          - evaluate
          - gate
          - preprocess
          - tune
          inputs:
            artifacts:
              compared:
                taskOutputArtifact:
                  outputArtifactKey: findings
                  producerTask: analyse-2
              dataset:
                taskOutputArtifact:
                  outputArtifactKey: dataset
                  producerTask: preprocess
              evaluated:
                taskOutputArtifact:
                  outputArtifactKey: evaluated
                  producerTask: evaluate
              explained:
                taskOutputArtifact:
                  outputArtifactKey: findings
                  producerTask: analyse
              tuned:
                taskOutputArtifact:
                  outputArtifactKey: tuned
                  producerTask: tune
              verdict:
                taskOutputArtifact:
                  outputArtifactKey: verdict
                  producerTask: gate
            parameters:
              tracking_uri:
                componentInputParameter: tracking_uri
          retryPolicy:
            backoffDuration: 5s
            backoffFactor: 4.0
            backoffMaxDuration: 3600s
            maxRetryCount: 2
          taskInfo:
            name: report
        take-data:
          cachingOptions:
            enableCache: true
          componentRef:
            name: comp-take-data
          dependentTasks:
          - pin
          inputs:
            parameters:
              data:
                taskOutputParameter:
                  outputParameterKey: data
                  producerTask: pin
          retryPolicy:
            backoffDuration: 5s
            backoffFactor: 4.0
            backoffMaxDuration: 3600s
            maxRetryCount: 2
          taskInfo:
            name: take-data
        train:
          cachingOptions:
            enableCache: true
          componentRef:
            name: comp-train
          dependentTasks:
          - pin
          - preprocess
          - tune
          inputs:
            artifacts:
              dataset:
                taskOutputArtifact:
                  outputArtifactKey: dataset
                  producerTask: preprocess
              tuned:
                taskOutputArtifact:
                  outputArtifactKey: tuned
                  producerTask: tune
            parameters:
              code:
                taskOutputParameter:
                  outputParameterKey: train_code
                  producerTask: pin
              folds:
                taskOutputParameter:
                  outputParameterKey: folds
                  producerTask: pin
              settings:
                taskOutputParameter:
                  outputParameterKey: train
                  producerTask: pin
          taskInfo:
            name: train
        tune:
          cachingOptions:
            enableCache: true
          componentRef:
            name: comp-tune
          dependentTasks:
          - pin
          - preprocess
          inputs:
            artifacts:
              dataset:
                taskOutputArtifact:
                  outputArtifactKey: dataset
                  producerTask: preprocess
            parameters:
              code:
                taskOutputParameter:
                  outputParameterKey: tune_code
                  producerTask: pin
              ray_address:
                componentInputParameter: ray_address
              settings:
                taskOutputParameter:
                  outputParameterKey: tune
                  producerTask: pin
          retryPolicy:
            backoffDuration: 5s
            backoffFactor: 4.0
            backoffMaxDuration: 3600s
            maxRetryCount: 2
          taskInfo:
            name: tune
    inputDefinitions:
      parameters:
        deploy:
          parameterType: BOOLEAN
        override:
          parameterType: STRING
        ray_address:
          parameterType: STRING
        repository:
          parameterType: STRING
        revision:
          parameterType: STRING
        target:
          parameterType: STRING
        tracking_uri:
          parameterType: STRING
    outputDefinitions:
      artifacts:
        Output:
          artifactType:
            schemaTitle: system.Artifact
            schemaVersion: 0.0.1
  comp-train:
    dag:
      outputs:
        artifacts:
          Output:
            artifactSelectors:
            - outputArtifactKey: trained
              producerSubtask: assemble
      tasks:
        assemble:
          cachingOptions:
            enableCache: true
          componentRef:
            name: comp-assemble
          dependentTasks:
          - for-loop-1
          inputs:
            artifacts:
              dataset:
                componentInputArtifact: dataset
              folds:
                taskOutputArtifact:
                  outputArtifactKey: pipelinechannel--train-fold-scores
                  producerTask: for-loop-1
              tuned:
                componentInputArtifact: tuned
            parameters:
              code:
                componentInputParameter: code
              settings:
                componentInputParameter: settings
          retryPolicy:
            backoffDuration: 5s
            backoffFactor: 4.0
            backoffMaxDuration: 3600s
            maxRetryCount: 2
          taskInfo:
            name: assemble
        for-loop-1:
          componentRef:
            name: comp-for-loop-1
          inputs:
            artifacts:
              pipelinechannel--dataset:
                componentInputArtifact: dataset
              pipelinechannel--tuned:
                componentInputArtifact: tuned
            parameters:
              pipelinechannel--code:
                componentInputParameter: code
              pipelinechannel--folds:
                componentInputParameter: folds
              pipelinechannel--settings:
                componentInputParameter: settings
          parameterIterator:
            itemInput: pipelinechannel--folds-loop-item
            items:
              inputParameter: pipelinechannel--folds
          taskInfo:
            name: for-loop-1
    inputDefinitions:
      artifacts:
        dataset:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
        tuned:
          artifactType:
            schemaTitle: system.Artifact
            schemaVersion: 0.0.1
      parameters:
        code:
          parameterType: STRING
        folds:
          parameterType: LIST
        settings:
          parameterType: STRING
    outputDefinitions:
      artifacts:
        Output:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
  comp-train-fold:
    executorLabel: exec-train-fold
    inputDefinitions:
      artifacts:
        dataset:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
        tuned:
          artifactType:
            schemaTitle: system.Artifact
            schemaVersion: 0.0.1
      parameters:
        code:
          parameterType: STRING
        fold:
          parameterType: NUMBER_INTEGER
        settings:
          parameterType: STRING
    outputDefinitions:
      artifacts:
        scores:
          artifactType:
            schemaTitle: system.Artifact
            schemaVersion: 0.0.1
  comp-tune:
    executorLabel: exec-tune
    inputDefinitions:
      artifacts:
        dataset:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
      parameters:
        code:
          parameterType: STRING
        ray_address:
          parameterType: STRING
        settings:
          parameterType: STRING
    outputDefinitions:
      artifacts:
        tuned:
          artifactType:
            schemaTitle: system.Artifact
            schemaVersion: 0.0.1
deploymentSpec:
  executors:
    exec-analyse:
      container:
        args:
        - --executor_input
        - '{{$}}'
        - --function_to_execute
        - analyse
        - --disable_artifact_previews
        command:
        - sh
        - -ec
        - 'program_path=$(mktemp -d)


          printf "%s" "$0" > "$program_path/ephemeral_component.py"

          _KFP_RUNTIME=true python3 -m kfp.dsl.executor_main                         --component_module_path                         "$program_path/ephemeral_component.py"                         "$@"

          '
        - "\nimport kfp\nfrom kfp import dsl\nfrom kfp.dsl import *\nfrom typing import\
          \ *\n\ndef analyse(\n    step: str,\n    settings: str,\n    code: str,\n\
          \    dataset: Input[Dataset],\n    evaluated: Input[Model],\n    findings:\
          \ Output[Artifact],\n) -> None:\n    \"\"\"`step` is explain or compare.\"\
          \"\"\n    from pathlib import Path\n\n    from modsite.config import Settings\n\
          \    from modsite.steps.compare import compare\n    from modsite.steps.explain\
          \ import explain\n\n    folders = Path(dataset.path), Path(evaluated.path),\
          \ Path(findings.path)\n    {\"explain\": explain, \"compare\": compare}[step](Settings.model_validate_json(settings),\
          \ *folders)\n\n"
        image: modsite:0.1.0
        resources:
          accelerator:
            count: '1'
            resourceCount: '1'
            resourceType: nvidia.com/gpu
            type: nvidia.com/gpu
          cpuRequest: 1.0
          memoryLimit: 8.589934592
          memoryRequest: 2.147483648
          resourceCpuRequest: '1'
          resourceMemoryLimit: 8Gi
          resourceMemoryRequest: 2Gi
    exec-analyse-2:
      container:
        args:
        - --executor_input
        - '{{$}}'
        - --function_to_execute
        - analyse
        - --disable_artifact_previews
        command:
        - sh
        - -ec
        - 'program_path=$(mktemp -d)


          printf "%s" "$0" > "$program_path/ephemeral_component.py"

          _KFP_RUNTIME=true python3 -m kfp.dsl.executor_main                         --component_module_path                         "$program_path/ephemeral_component.py"                         "$@"

          '
        - "\nimport kfp\nfrom kfp import dsl\nfrom kfp.dsl import *\nfrom typing import\
          \ *\n\ndef analyse(\n    step: str,\n    settings: str,\n    code: str,\n\
          \    dataset: Input[Dataset],\n    evaluated: Input[Model],\n    findings:\
          \ Output[Artifact],\n) -> None:\n    \"\"\"`step` is explain or compare.\"\
          \"\"\n    from pathlib import Path\n\n    from modsite.config import Settings\n\
          \    from modsite.steps.compare import compare\n    from modsite.steps.explain\
          \ import explain\n\n    folders = Path(dataset.path), Path(evaluated.path),\
          \ Path(findings.path)\n    {\"explain\": explain, \"compare\": compare}[step](Settings.model_validate_json(settings),\
          \ *folders)\n\n"
        image: modsite:0.1.0
        resources:
          accelerator:
            count: '1'
            resourceCount: '1'
            resourceType: nvidia.com/gpu
            type: nvidia.com/gpu
          cpuRequest: 1.0
          memoryLimit: 8.589934592
          memoryRequest: 2.147483648
          resourceCpuRequest: '1'
          resourceMemoryLimit: 8Gi
          resourceMemoryRequest: 2Gi
    exec-assemble:
      container:
        args:
        - --executor_input
        - '{{$}}'
        - --function_to_execute
        - assemble
        - --disable_artifact_previews
        command:
        - sh
        - -ec
        - 'program_path=$(mktemp -d)


          printf "%s" "$0" > "$program_path/ephemeral_component.py"

          _KFP_RUNTIME=true python3 -m kfp.dsl.executor_main                         --component_module_path                         "$program_path/ephemeral_component.py"                         "$@"

          '
        - "\nimport kfp\nfrom kfp import dsl\nfrom kfp.dsl import *\nfrom typing import\
          \ *\n\ndef assemble(\n    settings: str,\n    code: str,\n    dataset: Input[Dataset],\n\
          \    tuned: Input[Artifact],\n    folds: Input[list[Artifact]],\n    trained:\
          \ Output[Model],\n) -> None:\n    from pathlib import Path\n\n    from modsite.config\
          \ import Settings\n    from modsite.steps.train import Training\n\n    training\
          \ = Training(\n        Settings.model_validate_json(settings), Path(dataset.path),\
          \ Path(tuned.path)\n    )\n    training.assemble([Path(fold.path) for fold\
          \ in folds], Path(trained.path))\n\n"
        image: modsite:0.1.0
        resources:
          accelerator:
            count: '1'
            resourceCount: '1'
            resourceType: nvidia.com/gpu
            type: nvidia.com/gpu
          cpuRequest: 1.0
          memoryLimit: 8.589934592
          memoryRequest: 2.147483648
          resourceCpuRequest: '1'
          resourceMemoryLimit: 8Gi
          resourceMemoryRequest: 2Gi
    exec-close-runs:
      container:
        args:
        - --executor_input
        - '{{$}}'
        - --function_to_execute
        - close_runs
        - --disable_artifact_previews
        command:
        - sh
        - -ec
        - 'program_path=$(mktemp -d)


          printf "%s" "$0" > "$program_path/ephemeral_component.py"

          _KFP_RUNTIME=true python3 -m kfp.dsl.executor_main                         --component_module_path                         "$program_path/ephemeral_component.py"                         "$@"

          '
        - "\nimport kfp\nfrom kfp import dsl\nfrom kfp.dsl import *\nfrom typing import\
          \ *\n\ndef close_runs(tracking_uri: str, pipeline_run: str, status: PipelineTaskFinalStatus)\
          \ -> None:\n    \"\"\"Ends the MLflow runs that a failed or killed task\
          \ left open.\"\"\"\n    from modsite.registry.runs import close_runs\n \
          \   from modsite.registry.store import open_store\n\n    with open_store(tracking_uri,\
          \ create=True) as store:\n        ended_as = \"KILLED\" if status.state\
          \ == \"CANCELLED\" else \"FAILED\"\n        close_runs(store, \"pipeline_run\"\
          , pipeline_run, ended_as)\n\n"
        image: modsite:0.1.0
        resources:
          cpuRequest: 1.0
          memoryLimit: 8.589934592
          memoryRequest: 2.147483648
          resourceCpuRequest: '1'
          resourceMemoryLimit: 8Gi
          resourceMemoryRequest: 2Gi
    exec-deploy:
      container:
        args:
        - --executor_input
        - '{{$}}'
        - --function_to_execute
        - deploy
        - --disable_artifact_previews
        command:
        - sh
        - -ec
        - 'program_path=$(mktemp -d)


          printf "%s" "$0" > "$program_path/ephemeral_component.py"

          _KFP_RUNTIME=true python3 -m kfp.dsl.executor_main                         --component_module_path                         "$program_path/ephemeral_component.py"                         "$@"

          '
        - "\nimport kfp\nfrom kfp import dsl\nfrom kfp.dsl import *\nfrom typing import\
          \ *\n\ndef deploy(target: str, tracking_uri: str, image: str) -> None:\n\
          \    \"\"\"Puts the champion into service in the pod's own namespace, if\
          \ the target has one.\"\"\"\n    from modsite.steps.deploy import deploy_if_crowned\n\
          \n    deploy_if_crowned(target, tracking_uri, image)\n\n"
        image: modsite:0.1.0
        resources:
          cpuRequest: 1.0
          memoryLimit: 8.589934592
          memoryRequest: 2.147483648
          resourceCpuRequest: '1'
          resourceMemoryLimit: 8Gi
          resourceMemoryRequest: 2Gi
    exec-deploy-2:
      container:
        args:
        - --executor_input
        - '{{$}}'
        - --function_to_execute
        - deploy
        - --disable_artifact_previews
        command:
        - sh
        - -ec
        - 'program_path=$(mktemp -d)


          printf "%s" "$0" > "$program_path/ephemeral_component.py"

          _KFP_RUNTIME=true python3 -m kfp.dsl.executor_main                         --component_module_path                         "$program_path/ephemeral_component.py"                         "$@"

          '
        - "\nimport kfp\nfrom kfp import dsl\nfrom kfp.dsl import *\nfrom typing import\
          \ *\n\ndef deploy(target: str, tracking_uri: str, image: str) -> None:\n\
          \    \"\"\"Puts the champion into service in the pod's own namespace, if\
          \ the target has one.\"\"\"\n    from modsite.steps.deploy import deploy_if_crowned\n\
          \n    deploy_if_crowned(target, tracking_uri, image)\n\n"
        image: modsite:0.1.0
        resources:
          cpuRequest: 1.0
          memoryLimit: 8.589934592
          memoryRequest: 2.147483648
          resourceCpuRequest: '1'
          resourceMemoryLimit: 8Gi
          resourceMemoryRequest: 2Gi
    exec-evaluate:
      container:
        args:
        - --executor_input
        - '{{$}}'
        - --function_to_execute
        - evaluate
        - --disable_artifact_previews
        command:
        - sh
        - -ec
        - 'program_path=$(mktemp -d)


          printf "%s" "$0" > "$program_path/ephemeral_component.py"

          _KFP_RUNTIME=true python3 -m kfp.dsl.executor_main                         --component_module_path                         "$program_path/ephemeral_component.py"                         "$@"

          '
        - "\nimport kfp\nfrom kfp import dsl\nfrom kfp.dsl import *\nfrom typing import\
          \ *\n\ndef evaluate(\n    code: str,\n    dataset: Input[Dataset],\n   \
          \ trained: Input[Model],\n    evaluated: Output[Model],\n    metrics: Output[Metrics],\n\
          \    roc: Output[ClassificationMetrics],\n) -> None:\n    from pathlib import\
          \ Path\n\n    import pandas as pd\n\n    from modsite.files import read_json\n\
          \    from modsite.steps.evaluate import evaluate\n\n    evaluate(Path(dataset.path),\
          \ Path(trained.path), Path(evaluated.path))\n    for name, value in read_json(Path(evaluated.path,\
          \ \"metrics.json\")).items():\n        metrics.log_metric(name, value)\n\
          \    curve = pd.read_csv(Path(evaluated.path, \"roc.csv\"))\n    roc.log_roc_curve(curve.fpr.tolist(),\
          \ curve.tpr.tolist(), curve.score.tolist())\n\n"
        image: modsite:0.1.0
        resources:
          cpuRequest: 1.0
          memoryLimit: 8.589934592
          memoryRequest: 2.147483648
          resourceCpuRequest: '1'
          resourceMemoryLimit: 8Gi
          resourceMemoryRequest: 2Gi
    exec-gate:
      container:
        args:
        - --executor_input
        - '{{$}}'
        - --function_to_execute
        - gate
        - --disable_artifact_previews
        command:
        - sh
        - -ec
        - 'program_path=$(mktemp -d)


          printf "%s" "$0" > "$program_path/ephemeral_component.py"

          _KFP_RUNTIME=true python3 -m kfp.dsl.executor_main                         --component_module_path                         "$program_path/ephemeral_component.py"                         "$@"

          '
        - "\nimport kfp\nfrom kfp import dsl\nfrom kfp.dsl import *\nfrom typing import\
          \ *\n\ndef gate(\n    target: str,\n    tracking_uri: str,\n    override:\
          \ str,\n    commit: str,\n    pipeline_run: str,\n    dataset: Input[Dataset],\n\
          \    tuned: Input[Artifact],\n    evaluated: Input[Model],\n    verdict:\
          \ Output[Artifact],\n) -> str:\n    \"\"\"Returns passed, rejected or unchanged.\"\
          \"\"\n    from pathlib import Path\n\n    from modsite.config import Target\n\
          \    from modsite.steps.gate import gate\n\n    tags = {\"pipeline_run\"\
          : pipeline_run, \"mlflow.source.git.commit\": commit}\n    inputs = Path(dataset.path),\
          \ Path(tuned.path), Path(evaluated.path)\n    settings = Target.model_validate_json(target)\n\
          \    result = gate(settings, *inputs, Path(verdict.path), tracking_uri,\
          \ override, tags)\n    verdict.metadata.update(outcome=result.outcome, reason=result.reason)\n\
          \    return result.outcome\n\n"
        image: modsite:0.1.0
        resources:
          cpuRequest: 1.0
          memoryLimit: 8.589934592
          memoryRequest: 2.147483648
          resourceCpuRequest: '1'
          resourceMemoryLimit: 8Gi
          resourceMemoryRequest: 2Gi
    exec-overview:
      container:
        args:
        - --executor_input
        - '{{$}}'
        - --function_to_execute
        - overview
        - --disable_artifact_previews
        command:
        - sh
        - -ec
        - 'program_path=$(mktemp -d)


          printf "%s" "$0" > "$program_path/ephemeral_component.py"

          _KFP_RUNTIME=true python3 -m kfp.dsl.executor_main                         --component_module_path                         "$program_path/ephemeral_component.py"                         "$@"

          '
        - "\nimport kfp\nfrom kfp import dsl\nfrom kfp.dsl import *\nfrom typing import\
          \ *\n\ndef overview(sections: Input[list[Artifact]], page: Output[HTML])\
          \ -> None:\n    from pathlib import Path\n\n    from modsite.steps.overview\
          \ import overview\n\n    overview([Path(section.path) for section in sections],\
          \ Path(page.path))\n\n"
        image: modsite:0.1.0
        resources:
          cpuRequest: 1.0
          memoryLimit: 8.589934592
          memoryRequest: 2.147483648
          resourceCpuRequest: '1'
          resourceMemoryLimit: 8Gi
          resourceMemoryRequest: 2Gi
    exec-pin:
      container:
        args:
        - --executor_input
        - '{{$}}'
        - --function_to_execute
        - pin
        - --disable_artifact_previews
        command:
        - sh
        - -ec
        - 'program_path=$(mktemp -d)


          printf "%s" "$0" > "$program_path/ephemeral_component.py"

          _KFP_RUNTIME=true python3 -m kfp.dsl.executor_main                         --component_module_path                         "$program_path/ephemeral_component.py"                         "$@"

          '
        - "\nimport kfp\nfrom kfp import dsl\nfrom kfp.dsl import *\nfrom typing import\
          \ *\n\ndef pin(repository: str, revision: str, target: str) -> NamedTuple(\
          \  # type: ignore[valid-type]\n    \"Pinned\",\n    [\n        (\"target\"\
          , str),\n        (\"commit\", str),\n        (\"data\", str),\n        (\"\
          folds\", list),\n        (\"preprocess\", str),\n        (\"tune\", str),\n\
          \        (\"train\", str),\n        (\"explain\", str),\n        (\"compare\"\
          , str),\n        (\"preprocess_code\", str),\n        (\"tune_code\", str),\n\
          \        (\"train_code\", str),\n        (\"explain_code\", str),\n    \
          \    (\"compare_code\", str),\n        (\"evaluate_code\", str),\n    ],\n\
          ):\n    \"\"\"Never cached, as a branch moves. Its outputs are the cache\
          \ keys of all that follows.\"\"\"\n    from modsite.steps import code, plan,\
          \ take_data\n\n    found, data, commit = take_data.pin(repository, revision,\
          \ target)\n    steps = (\"preprocess\", \"tune\", \"train\", \"explain\"\
          , \"compare\")\n    return (\n        found.model_dump_json(),\n       \
          \ commit,\n        data,\n        list(range(found.preprocess.folds)),\n\
          \        *(plan.settings_for(step, found) for step in steps),\n        *(code.step_hash(step)\
          \ for step in (*steps, \"evaluate\")),\n    )\n\n"
        image: modsite:0.1.0
        resources:
          cpuRequest: 1.0
          memoryLimit: 8.589934592
          memoryRequest: 2.147483648
          resourceCpuRequest: '1'
          resourceMemoryLimit: 8Gi
          resourceMemoryRequest: 2Gi
    exec-preprocess:
      container:
        args:
        - --executor_input
        - '{{$}}'
        - --function_to_execute
        - preprocess
        - --disable_artifact_previews
        command:
        - sh
        - -ec
        - 'program_path=$(mktemp -d)


          printf "%s" "$0" > "$program_path/ephemeral_component.py"

          _KFP_RUNTIME=true python3 -m kfp.dsl.executor_main                         --component_module_path                         "$program_path/ephemeral_component.py"                         "$@"

          '
        - "\nimport kfp\nfrom kfp import dsl\nfrom kfp.dsl import *\nfrom typing import\
          \ *\n\ndef preprocess(\n    settings: str, code: str, validated: Input[Dataset],\
          \ dataset: Output[Dataset]\n) -> None:\n    from pathlib import Path\n\n\
          \    from modsite.config import Settings\n    from modsite.files import\
          \ read_json\n    from modsite.steps.preprocess import preprocess\n\n   \
          \ preprocess(Settings.model_validate_json(settings), Path(validated.path),\
          \ Path(dataset.path))\n    dataset.metadata.update(read_json(Path(dataset.path,\
          \ \"about.json\"))[\"counts\"])\n\n"
        image: modsite:0.1.0
        resources:
          cpuRequest: 1.0
          memoryLimit: 8.589934592
          memoryRequest: 2.147483648
          resourceCpuRequest: '1'
          resourceMemoryLimit: 8Gi
          resourceMemoryRequest: 2Gi
    exec-register:
      container:
        args:
        - --executor_input
        - '{{$}}'
        - --function_to_execute
        - register
        - --disable_artifact_previews
        command:
        - sh
        - -ec
        - 'program_path=$(mktemp -d)


          printf "%s" "$0" > "$program_path/ephemeral_component.py"

          _KFP_RUNTIME=true python3 -m kfp.dsl.executor_main                         --component_module_path                         "$program_path/ephemeral_component.py"                         "$@"

          '
        - "\nimport kfp\nfrom kfp import dsl\nfrom kfp.dsl import *\nfrom typing import\
          \ *\n\ndef register(\n    tracking_uri: str, evaluated: Input[Model], verdict:\
          \ Input[Artifact], result: Output[Artifact]\n) -> None:\n    from pathlib\
          \ import Path\n\n    from modsite.files import read_json\n    from modsite.steps.register\
          \ import register\n\n    register(Path(evaluated.path), Path(verdict.path),\
          \ Path(result.path), tracking_uri)\n    result.metadata[\"version\"] = read_json(Path(result.path,\
          \ \"result.json\"))[\"version\"]\n\n"
        image: modsite:0.1.0
        resources:
          cpuRequest: 1.0
          memoryLimit: 8.589934592
          memoryRequest: 2.147483648
          resourceCpuRequest: '1'
          resourceMemoryLimit: 8Gi
          resourceMemoryRequest: 2Gi
    exec-report:
      container:
        args:
        - --executor_input
        - '{{$}}'
        - --function_to_execute
        - report
        - --disable_artifact_previews
        command:
        - sh
        - -ec
        - 'program_path=$(mktemp -d)


          printf "%s" "$0" > "$program_path/ephemeral_component.py"

          _KFP_RUNTIME=true python3 -m kfp.dsl.executor_main                         --component_module_path                         "$program_path/ephemeral_component.py"                         "$@"

          '
        - "\nimport kfp\nfrom kfp import dsl\nfrom kfp.dsl import *\nfrom typing import\
          \ *\n\ndef report(\n    tracking_uri: str,\n    dataset: Input[Dataset],\n\
          \    tuned: Input[Artifact],\n    evaluated: Input[Model],\n    explained:\
          \ Input[Artifact],\n    compared: Input[Artifact],\n    verdict: Input[Artifact],\n\
          \    section: Output[Artifact],\n) -> None:\n    from pathlib import Path\n\
          \n    from modsite.steps.report import report\n\n    folders = (dataset,\
          \ tuned, evaluated, explained, compared, verdict, section)\n    report(*(Path(each.path)\
          \ for each in folders), tracking_uri=tracking_uri)  # type: ignore[misc,\
          \ arg-type]\n\n"
        image: modsite:0.1.0
        resources:
          cpuRequest: 1.0
          memoryLimit: 8.589934592
          memoryRequest: 2.147483648
          resourceCpuRequest: '1'
          resourceMemoryLimit: 8Gi
          resourceMemoryRequest: 2Gi
    exec-take-data:
      container:
        args:
        - --executor_input
        - '{{$}}'
        - --function_to_execute
        - take_data
        - --disable_artifact_previews
        command:
        - sh
        - -ec
        - 'program_path=$(mktemp -d)


          printf "%s" "$0" > "$program_path/ephemeral_component.py"

          _KFP_RUNTIME=true python3 -m kfp.dsl.executor_main                         --component_module_path                         "$program_path/ephemeral_component.py"                         "$@"

          '
        - "\nimport kfp\nfrom kfp import dsl\nfrom kfp.dsl import *\nfrom typing import\
          \ *\n\ndef take_data(data: str, validated: Output[Dataset]) -> None:\n \
          \   from pathlib import Path\n\n    from modsite.steps.take_data import\
          \ take_data\n\n    take_data(data, Path(validated.path))\n\n"
        image: modsite:0.1.0
        resources:
          cpuRequest: 1.0
          memoryLimit: 8.589934592
          memoryRequest: 2.147483648
          resourceCpuRequest: '1'
          resourceMemoryLimit: 8Gi
          resourceMemoryRequest: 2Gi
    exec-train-fold:
      container:
        args:
        - --executor_input
        - '{{$}}'
        - --function_to_execute
        - train_fold
        - --disable_artifact_previews
        command:
        - sh
        - -ec
        - 'program_path=$(mktemp -d)


          printf "%s" "$0" > "$program_path/ephemeral_component.py"

          _KFP_RUNTIME=true python3 -m kfp.dsl.executor_main                         --component_module_path                         "$program_path/ephemeral_component.py"                         "$@"

          '
        - "\nimport kfp\nfrom kfp import dsl\nfrom kfp.dsl import *\nfrom typing import\
          \ *\n\ndef train_fold(\n    settings: str,\n    code: str,\n    fold: int,\n\
          \    dataset: Input[Dataset],\n    tuned: Input[Artifact],\n    scores:\
          \ Output[Artifact],\n) -> None:\n    from pathlib import Path\n\n    from\
          \ modsite.config import Settings\n    from modsite.steps.train import Training\n\
          \n    training = Training(\n        Settings.model_validate_json(settings),\
          \ Path(dataset.path), Path(tuned.path)\n    )\n    # The items of a list\
          \ arrive as floats.\n    training.fold(int(fold), Path(scores.path))\n\n"
        image: modsite:0.1.0
        resources:
          accelerator:
            count: '1'
            resourceCount: '1'
            resourceType: nvidia.com/gpu
            type: nvidia.com/gpu
          cpuRequest: 1.0
          memoryLimit: 8.589934592
          memoryRequest: 2.147483648
          resourceCpuRequest: '1'
          resourceMemoryLimit: 8Gi
          resourceMemoryRequest: 2Gi
    exec-tune:
      container:
        args:
        - --executor_input
        - '{{$}}'
        - --function_to_execute
        - tune
        - --disable_artifact_previews
        command:
        - sh
        - -ec
        - 'program_path=$(mktemp -d)


          printf "%s" "$0" > "$program_path/ephemeral_component.py"

          _KFP_RUNTIME=true python3 -m kfp.dsl.executor_main                         --component_module_path                         "$program_path/ephemeral_component.py"                         "$@"

          '
        - "\nimport kfp\nfrom kfp import dsl\nfrom kfp.dsl import *\nfrom typing import\
          \ *\n\ndef tune(\n    settings: str, code: str, ray_address: str, dataset:\
          \ Input[Dataset], tuned: Output[Artifact]\n) -> None:\n    import os\n \
          \   from pathlib import Path\n    from tempfile import mkdtemp\n\n    if\
          \ ray_address:\n        os.environ[\"RAY_ADDRESS\"] = ray_address\n\n  \
          \  from modsite.config import Settings\n    from modsite.steps.tune import\
          \ tune\n\n    target = Settings.model_validate_json(settings)\n    tune(target,\
          \ Path(dataset.path), Path(tuned.path), journals=Path(mkdtemp()))\n\n"
        image: modsite:0.1.0
        resources:
          accelerator:
            count: '1'
            resourceCount: '1'
            resourceType: nvidia.com/gpu
            type: nvidia.com/gpu
          cpuRequest: 1.0
          memoryLimit: 8.589934592
          memoryRequest: 2.147483648
          resourceCpuRequest: '1'
          resourceMemoryLimit: 8Gi
          resourceMemoryRequest: 2Gi
pipelineInfo:
  description: Train, gate and register modsite's models.
  name: modsite-training
root:
  dag:
    tasks:
      close-runs:
        cachingOptions: {}
        componentRef:
          name: comp-close-runs
        dependentTasks:
        - exit-handler-1
        inputs:
          parameters:
            pipeline_run:
              runtimeValue:
                constant: '{{$.pipeline_job_uuid}}'
            status:
              taskFinalStatus:
                producerTask: exit-handler-1
            tracking_uri:
              componentInputParameter: tracking_uri
        retryPolicy:
          backoffDuration: 5s
          backoffFactor: 4.0
          backoffMaxDuration: 3600s
          maxRetryCount: 2
        taskInfo:
          name: close-runs
        triggerPolicy:
          strategy: ALL_UPSTREAM_TASKS_COMPLETED
      exit-handler-1:
        componentRef:
          name: comp-exit-handler-1
        inputs:
          parameters:
            pipelinechannel--deploy:
              componentInputParameter: deploy
            pipelinechannel--override:
              componentInputParameter: override
            pipelinechannel--ray_address:
              componentInputParameter: ray_address
            pipelinechannel--repository:
              componentInputParameter: repository
            pipelinechannel--revision:
              componentInputParameter: revision
            pipelinechannel--targets:
              componentInputParameter: targets
            pipelinechannel--tracking_uri:
              componentInputParameter: tracking_uri
        taskInfo:
          name: exit-handler-1
  inputDefinitions:
    parameters:
      deploy:
        defaultValue: false
        isOptional: true
        parameterType: BOOLEAN
      override:
        defaultValue: ''
        isOptional: true
        parameterType: STRING
      ray_address:
        defaultValue: ''
        isOptional: true
        parameterType: STRING
      repository:
        parameterType: STRING
      revision:
        defaultValue: main
        isOptional: true
        parameterType: STRING
      targets:
        defaultValue:
        - m6A
        - m1A
        - m5C
        - f5C
        - psi
        - D
        - m5U
        - m1G
        - m2G
        - m22G
        isOptional: true
        parameterType: LIST
      tracking_uri:
        defaultValue: http://modsite-mlflow:5000
        isOptional: true
        parameterType: STRING
schemaVersion: 2.1.0
sdkVersion: kfp-2.18.2
---
platforms:
  kubernetes:
    deploymentSpec:
      executors:
        exec-analyse:
          nodeSelector:
            labels:
              nvidia.com/gpu.present: 'true'
          tolerations:
          - effect: NoSchedule
            key: nvidia.com/gpu
            operator: Exists
        exec-analyse-2:
          nodeSelector:
            labels:
              nvidia.com/gpu.present: 'true'
          tolerations:
          - effect: NoSchedule
            key: nvidia.com/gpu
            operator: Exists
        exec-assemble:
          nodeSelector:
            labels:
              nvidia.com/gpu.present: 'true'
          tolerations:
          - effect: NoSchedule
            key: nvidia.com/gpu
            operator: Exists
        exec-close-runs:
          secretAsEnv:
          - keyToEnv:
            - envVar: MLFLOW_TRACKING_USERNAME
              secretKey: MLFLOW_TRACKING_USERNAME
            - envVar: MLFLOW_TRACKING_PASSWORD
              secretKey: MLFLOW_TRACKING_PASSWORD
            optional: false
            secretName: modsite-mlflow
            secretNameParameter:
              runtimeValue:
                constant: modsite-mlflow
        exec-deploy:
          secretAsEnv:
          - keyToEnv:
            - envVar: MLFLOW_TRACKING_USERNAME
              secretKey: MLFLOW_TRACKING_USERNAME
            - envVar: MLFLOW_TRACKING_PASSWORD
              secretKey: MLFLOW_TRACKING_PASSWORD
            optional: false
            secretName: modsite-mlflow
            secretNameParameter:
              runtimeValue:
                constant: modsite-mlflow
        exec-deploy-2:
          secretAsEnv:
          - keyToEnv:
            - envVar: MLFLOW_TRACKING_USERNAME
              secretKey: MLFLOW_TRACKING_USERNAME
            - envVar: MLFLOW_TRACKING_PASSWORD
              secretKey: MLFLOW_TRACKING_PASSWORD
            optional: false
            secretName: modsite-mlflow
            secretNameParameter:
              runtimeValue:
                constant: modsite-mlflow
        exec-gate:
          secretAsEnv:
          - keyToEnv:
            - envVar: MLFLOW_TRACKING_USERNAME
              secretKey: MLFLOW_TRACKING_USERNAME
            - envVar: MLFLOW_TRACKING_PASSWORD
              secretKey: MLFLOW_TRACKING_PASSWORD
            optional: false
            secretName: modsite-mlflow
            secretNameParameter:
              runtimeValue:
                constant: modsite-mlflow
        exec-pin:
          secretAsEnv:
          - keyToEnv:
            - envVar: GIT_USERNAME
              secretKey: GIT_USERNAME
            - envVar: GIT_PASSWORD
              secretKey: GIT_PASSWORD
            optional: true
            secretName: modsite-git
            secretNameParameter:
              runtimeValue:
                constant: modsite-git
        exec-register:
          secretAsEnv:
          - keyToEnv:
            - envVar: MLFLOW_TRACKING_USERNAME
              secretKey: MLFLOW_TRACKING_USERNAME
            - envVar: MLFLOW_TRACKING_PASSWORD
              secretKey: MLFLOW_TRACKING_PASSWORD
            optional: false
            secretName: modsite-mlflow
            secretNameParameter:
              runtimeValue:
                constant: modsite-mlflow
        exec-report:
          secretAsEnv:
          - keyToEnv:
            - envVar: MLFLOW_TRACKING_USERNAME
              secretKey: MLFLOW_TRACKING_USERNAME
            - envVar: MLFLOW_TRACKING_PASSWORD
              secretKey: MLFLOW_TRACKING_PASSWORD
            optional: false
            secretName: modsite-mlflow
            secretNameParameter:
              runtimeValue:
                constant: modsite-mlflow
        exec-take-data:
          secretAsEnv:
          - keyToEnv:
            - envVar: AWS_ACCESS_KEY_ID
              secretKey: AWS_ACCESS_KEY_ID
            - envVar: AWS_SECRET_ACCESS_KEY
              secretKey: AWS_SECRET_ACCESS_KEY
            - envVar: AWS_ENDPOINT_URL
              secretKey: AWS_ENDPOINT_URL
            optional: false
            secretName: modsite-s3
            secretNameParameter:
              runtimeValue:
                constant: modsite-s3
        exec-train-fold:
          nodeSelector:
            labels:
              nvidia.com/gpu.present: 'true'
          tolerations:
          - effect: NoSchedule
            key: nvidia.com/gpu
            operator: Exists
        exec-tune:
          nodeSelector:
            labels:
              nvidia.com/gpu.present: 'true'
          secretAsEnv:
          - keyToEnv:
            - envVar: RAY_AUTH_MODE
              secretKey: RAY_AUTH_MODE
            - envVar: RAY_AUTH_TOKEN
              secretKey: RAY_AUTH_TOKEN
            optional: false
            secretName: modsite-ray
            secretNameParameter:
              runtimeValue:
                constant: modsite-ray
          tolerations:
          - effect: NoSchedule
            key: nvidia.com/gpu
            operator: Exists
